import init, { noteKey } from "./parlor_web.js";

// The page's address changes as the player moves about, and the root must not move with it.
document.querySelector("base")?.setAttribute("href", document.baseURI);

// Safari lays its keyboard over the page, where other browsers make the page smaller. A zoom changes the same sizes.
function fitAboveKeyboard() {
  const { scale = 0, offsetTop = 0, height = 0 } = visualViewport ?? {};
  const below = document.documentElement.clientHeight - offsetTop - height;
  const isCovered = Math.abs(scale - 1) < 0.01 && offsetTop + below > 1;
  document.body.style.setProperty("--covered", isCovered ? `${offsetTop}px 0 ${below}px` : "0");
}
for (const change of ["resize", "scroll"]) visualViewport?.addEventListener(change, fitAboveKeyboard);

Object.assign(globalThis, {
  /** @param {string} key @param {boolean} isWelcome */
  updatePush(key, isWelcome) {
    if (isWelcome && window.Notification?.permission !== "granted") return;
    import("./push.js").then(({ update }) => update(key, isWelcome), console.warn);
  },
});

// The client has panicked, and nothing in it can run any more.
function noteTrap(/** @type {unknown} */ error) {
  if (error instanceof WebAssembly.RuntimeError) document.body.className = "broken";
}
addEventListener("error", ({ error }) => noteTrap(error));
addEventListener("unhandledrejection", ({ reason }) => noteTrap(reason));

// The player has tapped a notification.
navigator.serviceWorker?.addEventListener("message", ({ data: { url } }) => {
  if (!url) return;
  if (url !== location.href) history.pushState(true, "", url);
  dispatchEvent(new Event("popstate"));
});

// Only Chromium tells the whole layout, and only to a secure page. Each press tells of its own key.
function nameKeys() {
  // @ts-expect-error TypeScript knows only what all browsers have.
  navigator.keyboard?.getLayoutMap().then((/** @type {Map<string, string>} */ map) => {
    for (const [code, key] of map) noteKey(code, key, true);
  }, console.warn);
  /** @param {KeyboardEvent} event */
  const learn = (event) => {
    // A browser's autofill sends plain events under this name.
    if (!event.code) return;
    const isPlain = !["Shift", "Control", "Alt", "AltGraph", "Meta"].some((key) => event.getModifierState(key));
    noteKey(event.code, event.key, isPlain);
  };
  document.addEventListener("keydown", learn, true);
}

/** As `Language::preferred` chooses on the desktop. The client takes the words as it starts. */
async function fetchWords() {
  const tags = [...navigator.languages];
  try {
    tags.unshift(JSON.parse(localStorage["parlor.settings"]).language.match(/^[a-z\d-]{2,35}$/i)[0]);
  } catch {}
  const find = (/** @type {string} */ tag) =>
    "{{languages}}".split(" ").find((known) => known.toLowerCase() === tag.toLowerCase());
  const language = tags.map((tag) => find(tag) ?? find(tag.split("-")[0])).find(Boolean) ?? "en";
  const { broken, table } = await (await fetch(new URL(`words-${language}.json`, import.meta.url))).json();
  document.documentElement.lang = language;
  document.querySelector("#splash [role=alert]")?.replaceChildren(broken);
  Object.assign(globalThis, { chosenWords: () => `${tags[0] ?? "en"} ${table}` });
}

fetchWords()
  .then(() => init())
  .then(nameKeys, (/** @type {unknown} */ error) => {
    document.body.className = "broken";
    throw error;
  });
