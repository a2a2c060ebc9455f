// The console's token, its long lists, and the acts that a club's evening leaves out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DESKTOP, eventually, newPage, PHONE, picture } from "./browser.js";
import { Console } from "./console.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

async function signIn(t, host, device) {
  const admin = new Console(await newPage(t, device));
  await admin.page.goto(`http://127.0.0.1:${host.port}/console`);
  await admin.signIn(host.token);
  return admin;
}

test("the token is sent in the clear only after a question, and is kept from other pages", async (t) => {
  const host = await Host.start(t);
  const admin = new Console(await newPage(t, PHONE));
  const { page } = admin;
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto(`${host.url}/console`);
  await admin.sees("Send the token without encryption?");
  await picture(page, "console-plain-http");
  assert.equal(await page.getByLabel("Admin token").count(), 0);
  await admin.press("I trust this network: go on");
  await admin.signIn("a guess");
  await admin.sees("does not take that token");
  await admin.signIn(host.token);
  await admin.go("Invitations");
  await page.reload();
  await admin.sees("This host has no password");

  await page.goto(host.url);
  const kept = await page.evaluate(() =>
    JSON.stringify([localStorage, sessionStorage, history.state, document.cookie]),
  );
  for (const form of [host.token, [...Buffer.from(host.token)].join()]) assert.ok(!`${kept} ${urls}`.includes(form));
  await page.goBack();
  await admin.go("Overview");
  await host.kill();
  await admin.sees("The host does not answer");
  await host.restart();
  await page.getByText("The host does not answer").waitFor({ state: "detached" });

  await admin.press("Sign out");
  await page.goBack();
  await page.reload();
  await admin.sees("Send the token without encryption?");
});

test("long lists are paged and searched, and every act reaches the host", async (t) => {
  const host = await Host.start(t, { modules: ["relay", "relay-second"] });
  const players = [];
  for (let number = 10; number < 62; number++) {
    const player = await WirePlayer.connect(t, host, `Guest ${number}`);
    players.push(Object.assign(player, { code: await player.createRoom("relay") }));
  }
  const admin = await signIn(t, host, { ...DESKTOP, colorScheme: "dark" });
  const rows = (text, count) => eventually(`${count} rows`, async () => (await admin.row(text).count()) === count);
  const search = (text) => admin.page.getByRole("searchbox").fill(text);
  const done = async (text) => {
    await admin.sees(text);
    await admin.dialog.waitFor({ state: "detached" });
  };

  for (const title of ["Rooms", "Players"]) {
    await admin.go(title);
    await rows("Guest", 50);
    await admin.press("Next");
    await rows("Guest", 2);
    await admin.press("Previous");
    await rows("Guest", 50);
    await search("guest 1");
    await rows("Guest", 10);
  }

  await admin.press("Manage: Guest 10", "Make moderator: Guest 10");
  await admin.answer("Make a moderator");
  await admin.press("Remove: Guest 10");
  await done("Guest 10 is no longer a moderator");
  await admin.press("Manage: Guest 10", "Link code: Guest 10");
  await admin.answer("Make the code");
  assert.match(await admin.dialog.getByRole("textbox", { name: "Code" }).inputValue(), /^[\w-]{8,}$/);
  await admin.answer("Close");
  await admin.press("Manage: Guest 10", "Free the nick: Guest 10");
  await admin.answer("Free the nick");
  await admin.sees("is connected, and keeps the nick");
  await admin.answer("Cancel");
  await admin.press("Manage: Guest 12", "Kick: Guest 12");
  await admin.answer("Kick");
  await done("Kicked Guest 12");

  const [watcher, troll] = players;
  watcher.send("leave_room");
  watcher.send("join_room", { code: troll.code });
  await watcher.next("room", (room) => room.code === troll.code);
  troll.send("chat", { text: "boo" });
  const { id } = await watcher.next("chat");
  watcher.send("report", { room: troll.code, line: id });
  await eventually("there is a report", async () => (await host.admin("report", "list")).includes("boo"));
  await admin.press("Manage: Guest 11", "Rename: Guest 11");
  await admin.answer("Rename", { "New nick": "<i>Tom</i>" });
  await button(admin.page, "Manage: Guest 11").waitFor({ state: "detached" });
  assert.match(await host.admin("report", "list"), /Its author is now <i>Tom/);
  await admin.go("Reports");
  await admin.press("Mute: <i>Tom</i>");
  await admin.answer("Mute");
  await admin.dialog.waitFor({ state: "detached" });

  await admin.go("Bans and limits");
  await admin.press("Ban an address");
  await admin.answer("Ban", { "Address or range": "192.0.2.0/24", "For how long": "1 day" });
  await admin.press("Add a range");
  await admin.answer("Widen", { "Address or range": "198.51.100.0/24", "Whose it is": "School" });
  await admin.sees("10 times the usual limits · School");
  await picture(admin.page, "console-limits");
  for (const name of ["Lift the ban: 192.0.2.0/24", "Lift the mute: <i>Tom</i>", "Remove: 198.51.100.0/24"]) {
    await admin.press(name);
    await button(admin.page, name).waitFor({ state: "detached" });
  }

  await admin.go("Games");
  await admin.drop("notes", Buffer.from("no game"));
  await admin.answer("Install");
  await admin.dialog.getByRole("alert").waitFor();
  await admin.answer("Cancel");
  await admin.press("Roll back: relay");
  await admin.answer("Roll back");
  await admin.sees(/relay 1\S* .* is now active/);
  await admin.answer("OK");
  await admin.row("relay 1").waitFor();
  await admin.press("Manage: relay");
  await picture(admin.page, "console-versions");
  await admin.dialog.getByRole("button", { name: "Activate: 2" }).click();
  await admin.answer("Activate");
  await admin.answer("OK");
  await admin.row("relay 2").waitFor();
  await admin.press("Manage: relay", "Remove the game");
  await admin.answer("Remove");
  await button(admin.page, "Bring back: relay").waitFor();

  await admin.go("Rooms");
  await search(troll.code);
  await admin.press(`Chat: ${troll.code}`);
  await admin.dialog.getByText("boo").waitFor();
  await admin.answer("Close");
  await admin.press(`Close: ${troll.code}`);
  await admin.answer("Close the room");
  await admin.sees("Nothing fits the search");

  await admin.go("Invitations");
  await host.admin("invitation", "create", "Class 7");
  await admin.go("Overview");
  await picture(admin.page, "console-overview-dark");
  await admin.go("Invitations");
  await admin.press("Withdraw: Class 7");
  await admin.answer("Withdraw");
  await admin.row("withdrawn").waitFor();
});
