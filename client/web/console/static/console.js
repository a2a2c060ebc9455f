import init from "./parlor_console.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = followTheme;
followTheme();

function followTheme() {
  document.documentElement.dataset.theme = dark.matches ? "dark" : "light";
}

await init().catch((/** @type {unknown} */ error) => {
  document.body.className = "broken";
  throw error;
});
