// A real host on loopback, for as long as one test runs.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const { PARLOR_HOST, PARLOR_MODULES, PARLOR_CODE_CACHE } = process.env;

/** The browser maps this name to loopback. A page there is no secure context, as on a home network. */
export const HOME_NAME = "parlor.test";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Writes `fullchain.pem` and `privkey.pem`. */
export function makeCertificate(cwd) {
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test";
  execFileSync("openssl", request.split(" "), { cwd, stdio: "ignore" });
}

export class Host {
  port = 0;
  #folder = mkdtempSync(join(tmpdir(), "parlor-browser-"));
  #process;
  #env;

  /** `modules` are names of test modules, `config` is TOML, and `prepare` gets the folder. It ends with the test. */
  static async start(test, { modules = [], config = "", port = 0, env = {}, prepare } = {}) {
    const host = new Host();
    test.after(() => host.close());
    [host.port, host.#env] = [port, env];
    prepare?.(host.#folder);
    writeFileSync(host.path("parlor.toml"), `code_cache = '${PARLOR_CODE_CACHE ?? "compiled"}'\n${config}`);
    await host.restart();
    for (const name of modules) await host.install(name);
    return host;
  }

  get url() {
    return `http://${HOME_NAME}:${this.port}`;
  }

  get token() {
    return readFileSync(this.path("data/admin-token"), "utf8").trim();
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
    this.#process = spawn(PARLOR_HOST, ["serve", ...flags], { cwd: this.#folder, env: this.#env, stdio });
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
  admin(...words) {
    return this.run(...words, "--server", `http://127.0.0.1:${this.port}`, "--data", "data");
  }

  /** Runs `parlor-host` in this host's folder. */
  async run(...words) {
    return (await promisify(execFile)(PARLOR_HOST, words, { cwd: this.#folder, env: {} })).stdout;
  }

  install(name) {
    return this.admin("module", "install", join(PARLOR_MODULES, `${name}.wasm`));
  }
}
