// The service worker. It only shows the host's pushes, and leaves every request to the network.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// The host fills this in.
const icon = `${root}{{files}}icon.png`;
importScripts(`${root}{{files}}words.js`);
const say = wordsIn(worker.location.search.slice(1));

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data)));
worker.addEventListener("pushsubscriptionchange", (event) => /** @type {ExtendableEvent} */ (event).waitUntil(renew()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.data?.room));
});

/** A browser ends the subscription of a site that shows nothing for a push. @param {PushMessageData | null} data */
async function show(data) {
  let alert = { title: say("alert-waiting"), body: "", room: "", id: "" };
  try {
    const { parts, ...sent } = data?.json() ?? {};
    alert = { ...alert, ...sent };
    alert = { ...alert, ...inOwnWords(parts, alert.room) };
  } catch {}
  const { title, body, room, id } = alert;
  const tag = root + room;
  // A host that was killed in the middle of a push sends it again, and that one rings no second time.
  const renotify = !(await worker.registration.getNotifications({ tag })).some((shown) => shown.data?.id === id);
  const options = { body, tag, icon, renotify, data: { room, id } };
  await worker.registration.showNotification(title, options);
}

/**
 * The host's own words are English. They stay where this throws, as for a push from another release.
 * @param {{ kind: string, game: string, others: string[], count: number }} parts @param {string} code
 */
function inOwnWords({ kind, game, others, count }, code) {
  /** @type {Record<string, string>} */
  const titles = {
    Started: say("alert-started", { game }),
    FirstMove: say("alert-first-move", { game }),
    YourMove: say("alert-your-move", { game }),
    DayLeft: say("alert-day-left", { game }),
    Rematch: say("alert-rematch", { game }),
  };
  let names = others[0];
  if (count > 4) names = say("names-and-others", { names: others.slice(0, 3).join(", "), count: count - 3 });
  else if (count > 1) names = say("names-and", { names: others.slice(0, -1).join(", "), last: others[count - 1] });
  return titles[kind]
    ? { title: titles[kind], body: count ? say("alert-with", { names }) : say("alert-in-room", { code }) }
    : {};
}

/** The page that was last in use, of those where the player can take a seat. */
async function playersPage() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isElsewhere = (/** @type {string} */ path) => /^(replay|app)\/|\/screen$/.test(path);
  return pages.find(({ url }) => url.startsWith(root) && !isElsewhere(url.slice(root.length)));
}

/** @param {string | undefined} room */
async function openMatch(room) {
  const url = room ? `${root}room/${encodeURIComponent(room)}` : root;
  const page = await playersPage();
  if (!page) return worker.clients.openWindow(url);
  page.postMessage({ url });
  return page.focus();
}

/** Only a page has the token with which to tell the host of a new subscription. */
async function renew() {
  const page = await playersPage();
  if (page) return page.postMessage({ renew: true });
  await worker.registration.showNotification(say("alert-renew"), { tag: root, icon });
}
