// A real host on loopback, for as long as one test runs.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const { PARLOR_HOST, PARLOR_MODULES, PARLOR_CODE_CACHE } = process.env;

/** The browser maps this name to loopback. A page there is no secure context, as on a home network. */
export const HOME_NAME = "parlor.test";

export class Host {
  port = 0;
  #folder = mkdtempSync(join(tmpdir(), "parlor-browser-"));
  #process;

  /** `modules` are names of test modules, and `config` is TOML. The host ends with the test. */
  static async start(test, { modules = [], config = "" } = {}) {
    const host = new Host();
    test.after(() => host.close());
    writeFileSync(host.path("parlor.toml"), `code_cache = '${PARLOR_CODE_CACHE ?? "compiled"}'\n${config}`);
    await host.restart();
    for (const name of modules) await host.install(name);
    return host;
  }

  get url() {
    return `http://${HOME_NAME}:${this.port}`;
  }

  get log() {
    return readFileSync(this.path("log"), "utf8");
  }

  path(name) {
    return join(this.#folder, name);
  }

  /** Kills the host if it runs, and starts it on the same data and port. */
  async restart() {
    await this.kill();
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data", "data", "--config", "parlor.toml"];
    const stdio = ["ignore", "pipe", openSync(this.path("log"), "a")];
    this.#process = spawn(PARLOR_HOST, ["serve", ...flags], { cwd: this.#folder, env: {}, stdio });
    for await (const line of createInterface(this.#process.stdout)) {
      this.port = Number(line.split(":").at(-1));
      return;
    }
    throw new Error(`the host did not start:\n${this.log}`);
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
    this.#process = undefined;
  }

  async close() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Runs an admin's command against this host. */
  async admin(...words) {
    const flags = ["--server", `http://127.0.0.1:${this.port}`, "--data", "data"];
    return (await promisify(execFile)(PARLOR_HOST, [...words, ...flags], { cwd: this.#folder, env: {} })).stdout;
  }

  install(name) {
    return this.admin("module", "install", join(PARLOR_MODULES, `${name}.wasm`));
  }
}
