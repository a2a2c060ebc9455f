// A game's manifest and assets in the contract's form.

import type { Asset } from "../assets.ts";
import type { about, extras } from "../contract.ts";
import type { Field, Manifest } from "../manifest.ts";

/** The key of the options under which the platform gives a correspondence room's days for a move. */
const DAYS_OPTION = "parlor:days_per_move";

/** A room's options, and its days for a move. */
export function readOptions(json: string): { options: object; daysPerMove: number | undefined } {
  const { [DAYS_OPTION]: daysPerMove, ...options } = JSON.parse(json);
  return { options, daysPerMove };
}

/** The engine would trap without a word at a number that does not fit the contract's type. */
export function whole(value: number, what: string, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`${what} must be a whole number from ${min} to ${max}, and is ${value}.`);
}

export const large = (value: number, what: string) =>
  BigInt(whole(value, what, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));

const count = (value: number, what: string) => whole(value, what, 0, 2 ** 31 - 1);

function toKind(key: string, field: Field): about.FieldKind {
  switch (field.kind) {
    case "toggle":
      return { tag: "toggle", val: field.default ?? false };
    case "integer": {
      const bound = (value: number) => large(value, `Each number of the field ${key}`);
      const preset = field.default === undefined ? null : bound(field.default);
      return { tag: "integer", val: { min: bound(field.min), max: bound(field.max), default: preset } };
    }
    case "choice":
      return { tag: "choice", val: Object.entries(field.choices).map(([value, label]) => ({ value, label })) };
    default:
      return { tag: field.kind };
  }
}

function toField([key, field]: [string, Field]): about.Field {
  return { key, label: field.label, help: field.help ?? "", kind: toKind(key, field) };
}

export function toManifest(manifest: Manifest): about.Manifest {
  const { id, version, title, seats = 2, options = {}, settings = {}, controls = {} } = manifest;
  const [min, max] = typeof seats === "number" ? [seats, seats] : seats;
  return {
    id,
    version,
    title,
    summary: manifest.summary ?? "",
    howToPlay: manifest.howToPlay ?? "",
    minSeats: whole(min, "The number of seats", 1, 64),
    maxSeats: whole(max, "The number of seats", 1, 64),
    start: manifest.start ?? "when-full",
    lateJoin: manifest.lateJoin ?? false,
    realTime: manifest.realTime ?? false,
    hold: count(manifest.holdSeconds ?? 60, "holdSeconds"),
    rewind: count(manifest.rewindMillis ?? 400, "rewindMillis"),
    reveals: manifest.revealsInReplays ?? false,
    options: Object.entries(options).map(([key, option]) => ({
      field: toField([key, option]),
      secret: option.secret ?? false,
      unrates: option.unrates ?? false,
    })),
    settings: Object.entries(settings).map(toField),
    controls: Object.entries(controls).map(([id, control]) => ({ id, ...control })),
    botLevels: manifest.botLevels ?? [],
  };
}

export function toExtras({
  neverRated,
  correspondence,
  options = {},
  pad,
  translations = {},
}: Manifest): extras.Manifest {
  return {
    neverRated: neverRated ?? false,
    daysOption: correspondence ? DAYS_OPTION : null,
    foldedOptions: Object.keys(options).filter((key) => options[key]?.folded),
    pad: pad ?? null,
    translations: Object.entries(translations).map(([language, texts]) => ({ language, texts: Object.entries(texts) })),
  };
}

export function toFiles(assets: readonly Asset[]): about.Asset[] {
  return assets.flatMap(({ name, ...asset }): about.Asset[] => {
    if ("png" in asset) return [{ name, kind: "image", bytes: asset.png }];
    return "wav" in asset ? [{ name, kind: "sound", bytes: asset.wav }] : [];
  });
}

export function toImages(assets: readonly Asset[]): extras.Images {
  const drawings = assets.filter((asset) => "svg" in asset);
  const sprites = assets.filter((asset) => "sheet" in asset);
  for (const { name, x = 0, y = 0, width, height } of [...drawings, ...sprites] as extras.Sprite[]) {
    for (const pixels of [x, y, width, height]) count(pixels, `Each length of the image ${name}`);
  }
  return { drawings, sprites };
}
