// Answers the last message after the milliseconds that it names.

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

addEventListener("message", (/** @type {MessageEvent<number>} */ { data }) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(null), data);
});
