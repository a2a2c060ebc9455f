// Web Push in the page and its service worker. The push manager is a stand-in, so no push service is ever reached.

import assert from "node:assert/strict";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { arrive, button, eventually, newPage, PHONE, picture } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

/** Resolves to the host's root under a path prefix. Loopback's own address is a secure context. */
async function underPrefix(t, { port }) {
  const strip = (path) => path.replace(/^\/games(?=\/)|.*/, (found) => (found === "/games" ? "" : "/outside"));
  const server = createServer(({ url, method, headers }, answer) => {
    const relay = (far) => far.pipe(answer.writeHead(far.statusCode, far.headers));
    const onward = request({ host: "127.0.0.1", port, path: strip(url), method, headers }, relay);
    onward.on("error", () => answer.destroy()).end();
  });
  server.on("upgrade", ({ url, headers }, near) => {
    const far = connect(port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
  });
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}/games/`;
}

/** A page whose push manager keeps its subscription in local storage. `sent` has what the page says to its host. */
async function pageWithStandIn(t, host, device = PHONE) {
  const page = await newPage(t, device);
  const p256dh = createECDH("prime256v1").generateKeys("base64url");
  const keys = { p256dh, auth: randomBytes(16).toString("base64url") };
  // The host's guard refuses this address, which is its own.
  const origin = `https://localhost:${host.port}`;
  await page.context().addInitScript(standIn, { keys, origin });
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(...[JSON.parse(payload)].flat())));
  const said = (type, count = 1) =>
    eventually(`${type} is sent`, () => sent.filter((it) => it.type === type)[count - 1]);
  return { page, sent, said };
}

function standIn({ keys, origin }) {
  if (window !== top || !window.PushManager) return;
  const current = () => {
    const kept = JSON.parse(localStorage.standIn ?? "null");
    if (!kept) return null;
    return {
      options: { applicationServerKey: new Uint8Array(kept.key).buffer },
      toJSON: () => ({ endpoint: kept.endpoint, keys }),
      unsubscribe: async () => localStorage.removeItem("standIn"),
    };
  };
  PushManager.prototype.getSubscription = async () => current();
  PushManager.prototype.subscribe = async ({ applicationServerKey, userVisibleOnly }) => {
    const key = [...applicationServerKey];
    const kept = JSON.parse(localStorage.standIn ?? "null") ?? { key, endpoint: `${origin}/${crypto.randomUUID()}` };
    if (!userVisibleOnly || kept.key.join() !== key.join()) throw new Error("a subscription has another key");
    localStorage.standIn = JSON.stringify(kept);
    return current();
  };
}

function setting(page) {
  return page.getByRole("switch", { name: "Notifications" });
}

test("under a prefix: the offer subscribes, a push is shown as text, and its tap opens the match", async (t) => {
  const host = await Host.start(t);
  const root = await underPrefix(t, host);
  const bo = await WirePlayer.connect(t, host, "Bo");
  bo.send("create_room", { game: "chess", options: { white: "first" }, days_per_move: 3 });
  const { code } = await bo.next("room");
  const { page, sent, said } = await pageWithStandIn(t, host);
  const context = page.context();
  await context.grantPermissions(["notifications"]);
  await arrive(page, `${root}room/${code}`, "Ann");
  await bo.next("match_started");
  await page.goto(root);
  await button(page, "Turn notifications on").waitFor();
  await picture(page, "push-offer");

  const tools = await context.newCDPSession(page);
  const registrations = [];
  tools.on("ServiceWorker.workerRegistrationUpdated", (event) => registrations.push(...event.registrations));
  await tools.send("ServiceWorker.enable");
  await button(page, "Turn notifications on").click();
  const first = await said("subscribe_push");
  await button(page, "Turn notifications on").waitFor({ state: "hidden" });
  const pushKey = Buffer.from(await page.evaluate(() => JSON.parse(localStorage.standIn).key));
  assert.equal(pushKey.toString("base64url"), bo.heard[0].push_key);

  const { registrationId, scopeURL } = await eventually("the worker is registered", () => registrations[0]);
  assert.equal(scopeURL, root);
  const worker = await eventually("the worker runs", () => context.serviceWorkers()[0]);
  const deliver = async (data, title) => {
    await tools.send("ServiceWorker.deliverPushMessage", { origin: new URL(root).origin, registrationId, data });
    const shown = async () =>
      (await registration.getNotifications()).map(({ title, body, icon, renotify }) => ({
        title,
        body,
        icon,
        renotify,
      }));
    return eventually(`${title} is shown`, async () => {
      const all = await worker.evaluate(shown);
      return all.some((it) => it.title === title) && all;
    });
  };
  const push = (title, id) => deliver(JSON.stringify({ room: code, title, body: "With <b>Bo</b>", id }), title);
  const [shown] = await push("Chess has started", "1");
  assert.deepEqual([shown.body, shown.renotify, (await fetch(shown.icon)).status], ["With <b>Bo</b>", true, 200]);
  assert.deepEqual(await push("The same again", "1"), [{ ...shown, title: "The same again", renotify: false }]);
  assert.deepEqual(await push("Your move", "2"), [{ ...shown, title: "Your move" }]);
  assert.equal((await deliver("no JSON", "A match is waiting for you")).length, 2);

  // Only a real tap may focus or open a window, so the test notes those calls.
  const fire = (type, title) =>
    worker.evaluate(
      async ([type, title]) => {
        WindowClient.prototype.focus = () => "focus";
        clients.openWindow = (url) => url;
        const notification = (await registration.getNotifications()).find((it) => it.title === title);
        const event = notification ? new NotificationEvent(type, { notification }) : new ExtendableEvent(type);
        return new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
      },
      [type, title],
    );
  assert.equal(await fire("notificationclick", "Your move"), "focus");
  await page.locator(".slot canvas, .slot button").first().waitFor();
  assert.equal(page.url(), `${root}room/${code}`);

  for (const hidden of [true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await eventually("the host is told", () => sent.findLast((it) => it.type === "looking")?.looking === !hidden);
  }

  // The browser drops the subscription, and then has one that was made for another host's key.
  await page.evaluate(() => localStorage.removeItem("standIn"));
  await fire("pushsubscriptionchange");
  const second = await said("subscribe_push", 2);
  await page.evaluate(() => {
    localStorage.standIn = JSON.stringify({ ...JSON.parse(localStorage.standIn), key: [4, 1, 2] });
  });
  await page.goto(`${root}settings`);
  const third = await said("subscribe_push", 3);
  assert.equal(new Set([first, second, third].map((it) => it.endpoint)).size, 3);

  await eventually("the switch is on", () => setting(page).isChecked());
  await picture(page, "push-setting");
  await setting(page).click();
  await said("unsubscribe_push");
  await eventually("the subscription is gone", () => page.evaluate(() => !localStorage.standIn));
  assert.equal(await page.getByText("cannot subscribe").count(), 0);

  await push("With no page open", "3");
  await page.goto("about:blank");
  assert.equal(await fire("notificationclick", "With no page open"), `${root}room/${code}`);
});

test("Settings says why there can be no notifications", async (t) => {
  const [host, quiet] = await Promise.all(["", "push = false"].map((config) => Host.start(t, { config })));
  const secure = ({ port }) => `http://127.0.0.1:${port}`;
  const asIPhone = () => Object.defineProperty(navigator, "standalone", { value: false });
  const denying = () => window.Notification && Object.defineProperty(Notification, "permission", { value: "denied" });
  const cases = [
    [host.url, () => {}, "need HTTPS"],
    [secure(host), asIPhone, "Add to Home Screen"],
    [secure(host), denying, "are blocked"],
    [secure(quiet), () => {}, "turned off"],
  ];
  for (const [number, [url, prepare, reason]] of cases.entries()) {
    const { page } = await pageWithStandIn(t, host);
    await page.addInitScript(prepare);
    await arrive(page, `${url}/settings`, `Ann ${number}`);
    await page.getByText(reason).waitFor();
    assert.ok(await setting(page).isDisabled());
    await page.close();
  }
});

test("the service worker puts a push in the language that Settings name", async (t) => {
  const host = await Host.start(t);
  const origin = `http://127.0.0.1:${host.port}`;
  const { page, said } = await pageWithStandIn(t, host);
  const context = page.context();
  await context.grantPermissions(["notifications"]);
  const tools = await context.newCDPSession(page);
  const versions = [];
  tools.on("ServiceWorker.workerVersionUpdated", (event) => versions.push(...event.versions));
  await tools.send("ServiceWorker.enable");
  await arrive(page, `${origin}/settings`, "Ann");
  await setting(page).click();
  const { endpoint } = await said("subscribe_push");
  await page.getByRole("combobox", { name: "Language" }).selectOption("Deutsch");
  await page.getByRole("switch", { name: "Benachrichtigungen", checked: true }).waitFor();
  assert.equal((await said("subscribe_push", 2)).endpoint, endpoint);

  const isGerman = ({ scriptURL, status }) => scriptURL.endsWith("?de") && status === "activated";
  const { registrationId } = await eventually("the German worker has taken over", () => versions.find(isGerman));
  for (const [kind, others, count, expected] of [
    ["YourMove", ["Bo"], 1, "Du bist am Zug in Chess / Mit Bo"],
    ["Started", ["Bo", "Cy", "Di"], 3, "Chess hat begonnen / Mit Bo, Cy und Di"],
    ["DayLeft", ["Bo", "Cy", "Di", "Ed"], 6, "Noch ein Tag für deinen Zug in Chess / Mit Bo, Cy, Di und 3 weitere"],
    ["Rematch", [], 0, "Noch eine Partie Chess? / In Raum ABC234"],
    ["FromALaterRelease", [], 0, "The host's / own"],
  ]) {
    const parts = { kind, game: "Chess", others, count };
    const data = JSON.stringify({ room: "ABC234", title: "The host's", body: "own", id: kind, parts });
    await tools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
    const shown = async () =>
      (await (await navigator.serviceWorker.ready).getNotifications()).map((it) => `${it.title} / ${it.body}`);
    await eventually(expected, async () => (await page.evaluate(shown)).includes(expected));
  }
});
