// The browser's side of Web Push: the subscription, the offer on Your move, and the switch in Settings.

import { sendSubscription } from "./parlor_web.js";
import "./words.js";

/** It holds `on` or `off` once the player has chosen. One origin can have several hosts. */
const CHOICE = `parlor.push ${document.baseURI}`;
const { lang } = document.documentElement;
/** Its address tells it the language, since it cannot read the page's storage. The subscription outlasts a change. */
const WORKER = new URL(`push-worker.js?${lang}`, document.baseURI);
const say = wordsIn(lang);

/** The host's, or empty if it has push turned off. */
let key = "";
/** Why the last try to subscribe failed. */
let fault = "";
/** Changes to the subscription wait for each other. */
let work = Promise.resolve();

/** @param {string} hostKey @param {boolean} isWelcome */
export function update(hostKey, isWelcome) {
  key = hostKey;
  if (isWelcome) renew();
  else show();
}

navigator.serviceWorker?.addEventListener("message", ({ data }) => data.renew && renew());

/** Storage that is refused reads as no choice. @param {string} [next] */
function choice(next) {
  try {
    if (next) localStorage.setItem(CHOICE, next);
    return localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}

function obstacle() {
  if (!key) return say("push-off");
  if (!isSecureContext) return say("push-needs-https");
  // Only Safari has `standalone`, and on a Mac it has no touch screen.
  if ("standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0) {
    return say("push-needs-home-screen");
  }
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    return say("push-unsupported");
  }
  if (Notification.permission === "denied") return say("push-blocked");
  return "";
}

function isOn() {
  return !obstacle() && !fault && choice() === "on" && Notification.permission === "granted";
}

/** @param {boolean} isWanted */
async function choose(isWanted) {
  fault = "";
  // Safari asks only in the very task of a tap.
  const isAllowed = isWanted && (await Notification.requestPermission()) === "granted";
  if (isAllowed || !isWanted) choice(isWanted ? "on" : "off");
  renew();
}

/** Makes the browser's subscription what the player has chosen, and tells the host of it. */
function renew() {
  work = work
    .then(() => {
      fault = "";
      if (isOn()) return subscribe();
      if (choice() === "off" && !obstacle()) return unsubscribe();
    })
    .catch((/** @type {Error} */ error) => {
      fault = say("push-failed", { cause: error.message });
    })
    .then(show);
}

async function subscribe() {
  const registration = await navigator.serviceWorker.register(WORKER);
  // `ready` would also take the worker of another host, at a shorter path.
  for (let worker = registration.installing ?? registration.waiting; worker && !registration.active; ) {
    if (worker.state === "redundant") throw new Error(say("push-no-worker"));
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  const { pushManager } = registration;
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (oldKey.join() !== applicationServerKey.join()) await old?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  sendSubscription(endpoint ?? "", keys?.p256dh ?? "", keys?.auth ?? "");
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration(WORKER);
  const subscription = registration?.scope === document.baseURI && (await registration.pushManager.getSubscription());
  if (!subscription) return;
  sendSubscription("", "", "");
  await subscription.unsubscribe();
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function show() {
  const trouble = obstacle() || fault;
  const text = trouble || say("push-help");
  for (const place of document.querySelectorAll(".push")) {
    const hint = make("p", { className: "hint", role: "status" }, text);
    const hadFocus = place.contains(document.activeElement);
    place.replaceChildren(place.matches(".offer") ? offer(hint) : setting(hint));
    if (hadFocus) /** @type {HTMLElement | null} */ (place.querySelector("input, button"))?.focus();
  }
}

/** @param {HTMLElement} hint */
function setting(hint) {
  const onchange = () => choose(!isOn());
  const input = make("input", { type: "checkbox", role: "switch", checked: isOn(), disabled: !!obstacle(), onchange });
  return make(
    "div",
    { className: "form-row" },
    make("label", {}, make("span", {}, say("settings-notifications")), input),
    hint,
  );
}

/** @param {HTMLElement} hint */
function offer(hint) {
  if (!key || isOn() || choice() === "off") return "";
  const accept = make("button", { className: "primary", onclick: () => choose(true) }, say("push-accept"));
  const decline = make(
    "button",
    { onclick: () => choose(false) },
    obstacle() ? say("button-dismiss") : say("push-decline"),
  );
  const buttons = make("div", { className: "actions" }, obstacle() ? "" : accept, decline);
  return make("div", { className: "card form" }, hint, buttons);
}
