import init from "./parlor_web.js";

// The page's address changes as the player moves about, and the root must not move with it.
document.querySelector("base")?.setAttribute("href", document.baseURI);

init().catch((/** @type {unknown} */ error) => {
  document.body.className = "broken";
  throw error;
});
