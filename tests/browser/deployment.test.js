// The page behind the manual's nginx, and on a deployment of several hosts.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { arrive, button, DESKTOP, eventually, newPage, PHONE } from "./browser.js";
import { Console } from "./console.js";
import { freePort, HOME_NAME, Host, makeCertificate } from "./host.js";
import { end, press, relayed, sitDown } from "./table.js";
import { visitTwice } from "./transfers.js";
import { WirePlayer } from "./wire.js";

/** Resolves to its origin. Only the part of the config that has the prefix is kept. */
async function nginx(t, host, edit = (site) => site) {
  const cwd = host.path("");
  makeCertificate(cwd);
  const port = await freePort();
  const site = edit(readFileSync("../../host/deploy/nginx.conf", "utf8"))
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/location \/ \{[^}]*\}/, "location / { return 404; }")
    .replaceAll("/etc/letsencrypt/live/parlor.example.org/", "")
    .replaceAll("127.0.0.1:7420", `127.0.0.1:${host.port}`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path .;`).join("");
  const config = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders} ${site} }`;
  writeFileSync(host.path("nginx.conf"), config);
  const server = spawn(process.env.PARLOR_NGINX, ["-e", "stderr", "-c", "nginx.conf", "-p", cwd], { stdio: "inherit" });
  t.after(() => server.kill("SIGKILL"));
  await eventually("nginx listens", () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  });
  return `https://${HOME_NAME}:${port}`;
}

test("behind nginx under a path prefix, every request and link keeps the prefix", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const url = `${await nginx(t, host)}/parlor`;
  const page = await newPage(t, { ...PHONE, ignoreHTTPSErrors: true });
  const strays = [];
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(url) || strays.push(request.url()),
  );
  // Headless Chromium has no share sheet.
  await page.addInitScript(() => {
    navigator.share = async (shared) => Object.assign(window, { shared });
  });
  const { ann, code } = await sitDown(t, host, { url, page });
  await press(ann, 1);
  await button(ann, "Menu").tap();
  await button(ann, "Invite friends").tap();
  await button(ann, "Share").tap();
  assert.deepEqual(await ann.evaluate(() => window.shared), { url: `${url}/room/${code}` });
  await button(ann, "Close").tap();
  await end(ann);
  await ann.getByRole("link", { name: "Replay" }).tap();
  await ann.waitForURL(`${url}/replay/*`);
  await ann.reload();
  await relayed(ann, 1);

  const { url: file, data, errors } = await (await ann.context().newCDPSession(ann)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.equal(new URL(JSON.parse(data).start_url, file).href, `${url}/`);
  assert.deepEqual(strays, []);
});

test("behind nginx under a path prefix, the console works once /admin is passed on", async (t) => {
  const host = await Host.start(t);
  const admin = new Console(await newPage(t, { ...DESKTOP, ignoreHTTPSErrors: true }));
  await admin.page.goto(`${await nginx(t, host)}/parlor/console`);
  await admin.signIn(host.token);
  await admin.sees("does not pass /admin on");

  const url = await nginx(t, host, (site) => {
    const [block] = site.match(/location \/admin\/ \{[^}]*\}/);
    const opened = block.replaceAll("#", "").replace("/admin/", "/parlor/admin/");
    return site.replace("location /parlor/admin { return 404; }", () => opened);
  });
  await admin.page.goto(`${url}/parlor/console/`);
  await admin.signIn(host.token);
  await admin.go("Games");
  await admin.choose("relay");
  await admin.answer("Install");
  await admin.sees(/relay .* is now active/);
  assert.equal(admin.page.url(), `${url}/parlor/console#games`);
});

test("a page follows its room to another host, and outlives the host that served it", async (t) => {
  const config = `database = '${process.env.PARLOR_DATABASE}'\nlease_seconds = 600`;
  const first = await Host.start(t, { config, modules: ["relay"] });
  const second = await Host.start(t, { config });
  const bo = await WirePlayer.connect(t, second, "Bo");
  const code = await bo.createRoom("relay");
  const ann = await newPage(t, DESKTOP);
  await arrive(ann, `${first.url}/room/${code}`, "Ann");
  await press(ann, 1);

  await first.kill();
  await second.install("relay-second");
  await ann.getByText("Relay 2", { exact: true }).waitFor();
  await press(ann, 2);
  await end(ann);
  await ann.getByRole("link", { name: "Replay" }).click();
  await button(ann, "Play or pause").waitFor();
  await relayed(ann, 2);
});

test("in each language a first visit takes under 500 KB without the game, and a second only the page", async (t) => {
  const host = await Host.start(t);
  const code = await (await WirePlayer.connect(t, host, "Bo")).createRoom("tetris");
  for (const locale of readdirSync(new URL("../../client/words/catalogue", import.meta.url))) {
    const page = await newPage(t, { ...PHONE, locale });
    // Loopback is a secure context, as HTTPS is.
    const [first, second] = await visitTwice(page, `http://127.0.0.1:${host.port}/room/${code}`, `Ann ${locale}`);
    t.diagnostic(`${locale}: ${first.bytes} bytes`);
    assert.ok(first.bytes < 500_000, `${locale}: ${first.bytes} bytes`);
    assert.doesNotMatch(first.paths.join(), /console/);
    assert.deepEqual(first.paths.join().match(/words.*?\.js\w*/g), [`words-${locale}.json`]);
    assert.deepEqual(second.paths, [`/room/${code}`]);
  }
});
