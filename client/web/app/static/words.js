// The words of `push.js` and of the service worker, in every language. It is both a module and a classic script.

/**
 * The build fills it in. A message has the names of its placeholders, and its line of the language's table.
 * @type {Record<string, Record<string, [string[], string]>>}
 */
const WORDS = JSON.parse("{{script-words}}");

/** `client/words/src/table.rs` describes a line. @param {string} wanted */
function wordsIn(wanted) {
  const language = wanted in WORDS ? wanted : "en";
  return (/** @type {string} */ id, /** @type {Record<string, string | number>} */ values = {}) => {
    const [names, line] = WORDS[language][id];
    const fill = (/** @type {string} */ form) =>
      [...form].map((letter) => values[names[letter.charCodeAt(0) - 1]] ?? letter).join("");
    const [text, ...forms] = line.split("\t");
    const keys = [fill(text), new Intl.PluralRules(language).select(Number(fill(text)))];
    const form = forms.find((form) => keys.includes(form.split(" ")[0])) ?? forms.at(-1);
    return fill(form?.replace(/\S+ /, "") ?? text);
  };
}

Object.assign(globalThis, { wordsIn });
