// The service worker. It only shows the host's pushes, and leaves every request to the network.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// The host fills this in.
const icon = `${root}{{files}}icon.png`;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data)));
worker.addEventListener("pushsubscriptionchange", (event) => /** @type {ExtendableEvent} */ (event).waitUntil(renew()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.data?.room));
});

/** A browser ends the subscription of a site that shows nothing for a push. @param {PushMessageData | null} data */
async function show(data) {
  let alert = { title: "A match is waiting for you", body: "", room: "", id: "" };
  try {
    alert = { ...alert, ...data?.json() };
  } catch {}
  const { title, body, room, id } = alert;
  const tag = root + room;
  // A host that was killed in the middle of a push sends it again, and that one rings no second time.
  const renotify = !(await worker.registration.getNotifications({ tag })).some((shown) => shown.data?.id === id);
  const options = { body, tag, icon, renotify, data: { room, id } };
  await worker.registration.showNotification(title, options);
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
  await worker.registration.showNotification("Open Parlor to go on getting notifications", { tag: root, icon });
}
