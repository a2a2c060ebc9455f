// Compares a guess with the word, and hides the word's letters.

export type Verdict = "right" | "near" | "wrong";

/** Accents, and the vowel points of Hebrew and Arabic. Other scripts' marks are letters to their readers. */
const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]/g;
/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
};
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
const PART = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const LETTER = /[\p{L}\p{N}]/u;
const ARTICLES = ["a", "an", "the"];

/** The words of a text, without case, accents or punctuation. */
function parts(text: string): string[] {
  // One character can fall apart into 18, and each costs fuel.
  const plain = text.normalize("NFKD").slice(0, 120).toLowerCase().replace(ACCENTS, "");
  return plain.replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter).match(PART) ?? [];
}

/** What all ways of typing a word have in common. */
export function fold(text: string): string {
  return parts(text).join("");
}

function withoutArticle(words: string[]): string {
  return words.slice(words.length > 1 && ARTICLES.includes(words[0] ?? "") ? 1 : 0).join("");
}

/** The name that players are shown for an entry of a word list. */
export function nameOf(entry: string): string {
  return entry.split("|", 1).join("");
}

/** A guess is near if showing it would give the word away. */
export function judge(guess: string, entry: string): Verdict {
  const said = parts(guess);
  const forms = [said.join(""), withoutArticle(said)];
  const names = entry.split("|").map(parts);
  if (names.some((name) => forms.includes(name.join("")) || forms.includes(withoutArticle(name)))) return "right";
  return names.some((name) => isNear(said, name)) ? "near" : "wrong";
}

function isNear(said: string[], name: string[]): boolean {
  const [guess, word] = [withoutArticle(said), withoutArticle(name)];
  // "Elephant" says nothing of an ant. But some scripts have short words, and no spaces between them.
  const isTelling = word.length >= 5 || word >= "\u0e00";
  return (
    (isTelling && guess.includes(word)) ||
    [word, `${word}s`, `${word}es`].some((form) => said.includes(form)) ||
    (guess.length >= 3 && name.includes(guess)) ||
    (word.length >= 3 && isWithin(word.length >= 10 ? 3 : word.length >= 7 ? 2 : 1, guess, word))
  );
}

/** Whether this many slips can explain the difference: a letter more, less or wrong, or two that changed places. */
function isWithin(slips: number, one: string, other: string): boolean {
  if (one === other) return true;
  if (slips === 0 || Math.abs(one.length - other.length) > slips) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const after = (inOne: number, inOther: number) =>
    isWithin(slips - 1, one.slice(same + inOne), other.slice(same + inOther));
  const isSwap = one[same] === other[same + 1] && one[same + 1] === other[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (isSwap && after(2, 2));
}

/** The characters of a word, each with its accents. */
function characters(word: string): string[] {
  return word.match(/\P{M}\p{M}*/gu) ?? [];
}

/** The places in a word that guessers see as blanks. */
export function blanks(word: string): number[] {
  return characters(word).flatMap((character, place) => (LETTER.test(character) ? [place] : []));
}

/** The word's characters, with `_` for each letter whose place is not `revealed`. */
export function mask(word: string, revealed: number[]): string[] {
  return characters(word).map((it, place) => (LETTER.test(it) && !revealed.includes(place) ? "_" : it));
}
