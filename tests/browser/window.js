// The desktop client in a real window, on a display of its own. It needs Xvfb, xdotool and an OpenGL driver.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { eventually } from "./browser.js";

const { PARLOR_CLIENT, PARLOR_CODE_CACHE, PARLOR_PICTURES, PATH } = process.env;
const SIZE = "1100x700";

export async function startDisplay(log) {
  const screen = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", `${SIZE}x24`];
  const server = spawn("Xvfb", screen, { stdio: ["ignore", "pipe", log] });
  const [number] = await once(server.stdout, "data");
  return { server, DISPLAY: `:${Number(number)}` };
}

export class Window {
  #env;

  /** Opens an address or an invitation. The window ends with the test, which fails if it has panicked. */
  static async open(test, url, nick) {
    assert.ok(existsSync(PARLOR_CLIENT), "the desktop client is not built. Run `cargo build --package parlor`");
    const folder = mkdtempSync(join(tmpdir(), "parlor-window-"));
    const running = [];
    test.after(async () => {
      for (const child of running.reverse()) if (child.kill()) await once(child, "exit");
      const log = readFileSync(join(folder, "log"), "utf8");
      rmSync(folder, { recursive: true });
      assert.doesNotMatch(log, /panicked/);
    });
    const log = openSync(join(folder, "log"), "a");
    const { server, DISPLAY } = await startDisplay(log);
    running.push(server);

    const window = new Window();
    window.#env = { PATH, HOME: folder, DISPLAY };
    const places = ["--data", folder, "--code-cache", PARLOR_CODE_CACHE, "--listen", "127.0.0.1:0"];
    const flags = [...places, "--no-discovery", "--no-upnp", "--no-sound", "--size", SIZE, "--nick", nick];
    running.push(spawn(PARLOR_CLIENT, [...flags, url], { env: window.#env, stdio: ["ignore", "ignore", log] }));
    await window.isTitled(`Parlor .* ${nick}$`);
    return window;
  }

  /** Gives xdotool these commands. */
  input(...words) {
    return promisify(execFile)("xdotool", words.map(String), { env: this.#env });
  }

  /** Waits until the title matches, and gives the window the keyboard. */
  isTitled(pattern) {
    const search = () => this.input("search", "--onlyvisible", "--name", pattern, "windowfocus");
    return eventually(`the title matches ${pattern}`, () => search().catch(() => false));
  }

  /** Presses the mouse at the first point, moves it through the others, and lets go. */
  trace([first, ...others]) {
    const move = ({ x, y }) => ["mousemove", Math.round(x), Math.round(y)];
    return this.input(...move(first), "mousedown", 1, ...others.flatMap(move), "mouseup", 1);
  }

  /** Keeps a picture as a page's is kept. That needs ImageMagick. */
  async picture(name) {
    if (!PARLOR_PICTURES) return;
    await promisify(execFile)("import", ["-window", "root", join(PARLOR_PICTURES, `${name}.png`)], { env: this.#env });
  }
}
