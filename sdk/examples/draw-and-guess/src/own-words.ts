// Reads a room's own words, as people type or paste them.

export const WORD_LENGTH = 30;
export const OWN_WORDS = 500;

const SEPARATOR = /[,;|\t\r\n•·、，；،]|\s[-–/]\s|(?:^|\s)\d+[.)]\s/g;
/** A word without the bullet, the quotes or the full stop around it. */
const WORD = /[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?/u;

/** The words, or what is wrong with them. Spaces part words only where nothing else does: "ice cream, pie" is two. */
export function readOwnWords(typed = ""): string[] | string {
  const text = typed.normalize().trim();
  const listed = text.replace(SEPARATOR, ",");
  const pieces = (listed.includes(",") ? listed : text.replace(/\s+/g, ",")).split(",").filter(Boolean);
  if (pieces.length > OWN_WORDS) return `A room can have up to ${OWN_WORDS} words of its own.`;
  const words = new Map<string, string>();
  for (const piece of pieces) {
    const word = WORD.exec(piece)?.[0].replace(/[\s\p{Cc}]+/gu, " ");
    if (word === undefined) continue;
    if (word.length > WORD_LENGTH) return `A word has over ${WORD_LENGTH} characters. Put commas between the words.`;
    words.set(word.toLowerCase(), word);
  }
  return [...words.values()];
}
