// A club's evening, from an empty folder: a closed and encrypted host, run from the console.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { connect } from "node:tls";
import { arrive, button, DESKTOP, eventually, newPage, PHONE } from "./browser.js";
import { Console } from "./console.js";
import { freePort, HOME_NAME, Host, makeCertificate } from "./host.js";
import { inspect } from "./inspect.js";
import { Network } from "./network.js";
import { end, press, relayed } from "./table.js";

const { PARLOR_ACME_DIRECTORY, PARLOR_ACME_ROOTS, PARLOR_ACME_PORT, PARLOR_CLUB_DATABASE } = process.env;
const CLUB = "name = 'Friday Club'\npassword = 'sesame'";
const RUDE = "<img src=x> you play like a <b>toaster</b>";

const sees = (page, text) => page.getByText(text).first().waitFor();

async function say(page, text) {
  await page.getByRole("textbox", { name: "Chat message" }).fill(text);
  await page.keyboard.press("Enter");
}

/** The console is that of `front`, and the match is on `back`. Each has a `host` and its `url`. */
async function evening(t, front, back, size, device) {
  const open = (device) => newPage(t, { ...device, ignoreHTTPSErrors: true });
  const admin = new Console(await open(device));
  const faults = [];
  const look = async (name, text) => {
    await admin.sees(text);
    faults.push(...(await inspect(admin.page, `console-${name}-${size}`)));
  };

  await admin.page.goto(`${front.url}/console`);
  await look("sign-in", "admin-token");
  await admin.signIn(front.host.token);
  await admin.sees("Encrypted");
  await admin.sees("Closed");
  await admin.go("Games");
  await admin.choose("relay");
  await admin.answer("Install");
  await admin.sees(/relay .* is now active/);
  await admin.answer("OK");

  await admin.go("Invitations");
  await admin.press("New link");
  await admin.answer("Make the link", { "Whom it is for": "Bo", "How many people": "1" });
  await look("link", "only this once");
  const link = await admin.dialog.getByLabel("Invitation link").inputValue();
  await admin.answer("Close");

  const [ann, bo] = [await open(DESKTOP), await open(DESKTOP)];
  await arrive(ann, back.url, "Ann");
  await ann.getByLabel("Password").fill("sesame");
  await ann.keyboard.press("Enter");
  await button(ann, "New room: Relay").click();
  await button(ann, "Make the room").click();
  await ann.waitForURL("**/room/*");
  const code = ann.url().split("/").at(-1);
  await arrive(bo, link, "Bo");
  await bo.getByRole("link", { name: "Join" }).click();
  await press(ann, 1);
  await press(bo, 2);
  await look("invitations", "1 of 1 let in");

  await admin.go("Games");
  await look("games", "1 running match");
  await admin.drop("relay-second");
  await admin.answer("Dry run");
  await look("dry-run", front === back ? "1 match would move, and 0 would stay" : "Others have 1 match");
  await press(ann, 3);
  assert.equal(await ann.getByText("Relay 2", { exact: true }).count(), 0);
  await admin.answer("Install");
  await look("swap", front === back ? "1 match moved, and 0 stayed" : "follow by themselves");
  await admin.answer("OK");
  for (const page of [ann, bo]) await page.getByText("Relay 2", { exact: true }).waitFor();
  await press(bo, 4);
  await relayed(ann, 4);
  await eventually("the list has it", async () =>
    /relay +2\.0\.0 +\w+ +1 /.test(await front.host.admin("module", "list")),
  );

  await admin.go("Overview");
  for (const name of [/^Connections: 2 now/, /^Rooms: 1 now/, /^Actions a second: .* at most (?!0 )/]) {
    await admin.page.getByRole("img", { name }).waitFor();
  }
  await look("overview", "It saves everything in time");
  const status = await front.host.admin("status");
  assert.match(status, /^Friday Club: .* closed, encrypted\.\nThe store works\.\n[\s\S]*\nConnections +2 /);
  if (front !== back) {
    await admin.row(`:${back.host.port}/`).getByText("2 connections · 1 room").waitFor();
    await admin.row("This host").getByText("0 rooms").waitFor();
    await admin.row("This host").scrollIntoViewIfNeeded();
    await look("hosts", "Working");
    assert.match(status, new RegExp(`:${back.host.port}/ws +working +\\d +1 `));
  }
  await admin.go("Rooms");
  await look("rooms", `${code} · relay`);

  await say(ann, "Good luck");
  await sees(bo, "Good luck");
  await say(bo, RUDE);
  await button(ann, "Report this line by Bo").click();
  await ann.getByRole("textbox", { name: "Reason" }).fill("Unkind");
  await button(ann, "Send the report").click();
  await sees(ann, "Your report has been passed on");
  await admin.go("Reports");
  await admin.sees("Good luck");
  await look("reports", RUDE);
  await admin.press("Delete the line");
  await admin.answer("Delete the line");
  await ann.getByText(RUDE).waitFor({ state: "detached" });
  await admin.press("Mute: Bo");
  await admin.answer("Mute", { "For how long": "a while", Reason: "Cool off" });
  await look("mute", "is no duration");
  await admin.answer("Mute", { "For how long": "10 min" });
  await sees(bo, /You are muted until .* Cool off/);
  await admin.press("Close the report");
  await admin.answer("Close the report");
  await admin.sees("No report is open");
  await end(ann);
  await ann.getByRole("link", { name: "Replay" }).waitFor();

  await admin.go("Players");
  await look("players", "Online");
  await admin.press("Manage: Bo");
  await look("player", "Lift the mute");
  await admin.press("Ban: Bo");
  await admin.answer("Ban", { Reason: "Enough" });
  await sees(bo, "Enough");
  await admin.go("Bans and limits");
  await look("bans", "For good · Enough");

  await admin.go("Players");
  await admin.press("Manage: Bo", "Erase: Bo");
  await look("erase", "cannot be undone");
  await admin.answer("Erase for good");
  await admin.sees("Erased Bo, and took the name off 1 match");
  await button(admin.page, "Manage: Bo").waitFor({ state: "detached" });
  await ann.goto(`${back.url}/history`);
  await sees(ann, "(erased)");
  assert.doesNotMatch(await back.host.admin("player", "list"), /Bo/);

  await admin.go("Audit log");
  for (const deed of ["Install · relay", "Mute", "Ban", "Erase"]) await admin.row(deed).first().waitFor();
  await look("audit", "Erase");
  await admin.go("Announcements");
  await admin.page.getByLabel("Announcement").fill("Last round");
  await admin.press("Announce");
  await sees(ann, "Last round");
  await look("announcements", "Told");

  await admin.go("Backup");
  await look("backup", "One file");
  const [backup] = await Promise.all([admin.page.waitForEvent("download"), admin.press("Download a backup")]);
  await front.host.run("restore", await backup.path(), "--data", "restored");
  assert.ok(readFileSync(front.host.path("restored/parlor.db")).includes("Ann"));
  assert.deepEqual(faults, []);
  return admin;
}

test("on one host, with a certificate from an authority", async (t) => {
  const config = `${CLUB}\nacme_domain = 'localhost'\nacme_directory = '${PARLOR_ACME_DIRECTORY}'`;
  const port = Number(PARLOR_ACME_PORT);
  const url = `https://localhost:${port}`;
  const env = { SSL_CERT_FILE: PARLOR_ACME_ROOTS };
  const host = await Host.start(t, { config: `${config}\npublic_url = '${url}'`, port, env });
  await eventually("it has a certificate", () => host.log.includes("serving a new certificate"));
  // The browser does not know the authority, so its word is checked here.
  const socket = connect({ host: "127.0.0.1", port, servername: "localhost", ca: readFileSync(PARLOR_ACME_ROOTS) });
  await once(socket, "secureConnect");
  socket.destroy();
  const only = { host, url };
  await evening(t, only, only, "desktop", { ...DESKTOP, colorScheme: "light" });
});

test("on two hosts, with the console on one and the match on the other", async (t) => {
  const database = new URL(PARLOR_CLUB_DATABASE);
  const network = await Network.start(t, { port: database.port });
  database.port = new URL(network.url).port;
  const start = async () => {
    const port = await freePort();
    const url = `https://${HOME_NAME}:${port}`;
    const shared = `database = '${database}'\nlease_seconds = 600\npublic_url = '${url}'`;
    const config = `${CLUB}\n${shared}\ntls_certificate = 'fullchain.pem'\ntls_key = 'privkey.pem'`;
    return { host: await Host.start(t, { config, port, prepare: makeCertificate }), url };
  };
  const [front, back] = [await start(), await start()];
  const admin = await evening(t, front, back, "phone", { ...PHONE, colorScheme: "dark" });

  await admin.go("Overview");
  await back.host.kill();
  await admin.row(`:${back.host.port}/`).getByText("Silent").waitFor();
  network.close();
  await admin.sees("It fails or stalls");
  await admin.row("This host").scrollIntoViewIfNeeded();
  assert.deepEqual(await inspect(admin.page, "console-failing-phone"), []);
  assert.match(await front.host.admin("status"), /The store fails or stalls/);
});
