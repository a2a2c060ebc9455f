// Every page is accessible and fits its window, in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DESKTOP, newPage, PHONE } from "./browser.js";
import { Host } from "./host.js";
import { inspect } from "./inspect.js";
import { WirePlayer } from "./wire.js";

for (const [size, device, colorScheme] of [
  ["phone", PHONE, "dark"],
  ["desktop", DESKTOP, "light"],
]) {
  test(`on a ${size}`, async (t) => {
    const host = await Host.start(t);
    const bo = await WirePlayer.connect(t, host, "Bartholomew the Unabridgeable XI");
    await bo.createRoom("minefield");
    const page = await newPage(t, { ...device, colorScheme });
    const faults = [];
    const look = async (name, sign) => {
      await sign.first().waitFor();
      faults.push(...(await inspect(page, `${name}-${size}`)));
    };
    const link = (name) => page.getByRole("link", { name });

    await page.goto(host.url);
    await look("nick", page.getByRole("textbox", { name: "Nick" }));
    await page.keyboard.type("Ann\n");
    await look("lobby", page.locator(".cover canvas"));
    await button(page, "How to play: Tetris").click();
    await look("how-to-play", page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await button(page, "New room: Tetris").click();
    await look("new-room", page.getByRole("dialog"));
    await button(page, "Make the room").click();
    bo.send("join_room", {
      code: await page
        .getByRole("textbox", { name: "Invitation" })
        .inputValue()
        .then((url) => url.slice(-6)),
    });
    await look("room", page.getByText("Players · 2 of"));
    bo.send("chat", { text: "Ready when you are" });
    if (device.isMobile) await button(page, "Chat 1 unread").click();
    await look("chat", page.getByRole("log").getByText("Ready when you are"));
    await page.keyboard.press("Escape");

    await button(page, "Start").click();
    await look("match", page.locator(".slot canvas"));
    // Whoever resigns without a move is not rated.
    bo.act({ type: "PLZ", do: "left" });
    await button(page, "Menu").click();
    await look("menu", page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    bo.send("resign");
    await look("result", button(page, "Rematch"));
    await link("Replay").click();
    await look("replay", page.locator(".slot canvas"));
    await page.goto(`${host.url}/history`);
    await look("history", link("Replay Tetris"));
    await link("Leaderboard").click();
    await look("leaderboard", page.getByText("1 match, 1 won"));
    await link("Settings").click();
    await look("settings", page.getByRole("combobox", { name: "Theme" }));
    if (!device.isMobile) {
      await page.goto(`${await link("Back to the room").evaluate((it) => it.href)}/screen`);
      await look("shared-screen", page.locator(".cover canvas"));
    }
    assert.deepEqual(faults, []);
  });
}
