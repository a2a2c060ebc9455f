// What a turn game's view is drawn from.

import type { Outcome } from "../outcome.ts";
import type { ScreenContext } from "../screen.ts";
import type { Seat } from "../table.ts";
import type { Node, Props } from "../view/node.ts";
import type { TextStyle } from "../view/parts.ts";
import { button, column, scroll, text, wrap } from "../view/widgets.ts";
import { formatTime, runsOutAt, timeLeft } from "./clocks.ts";
import type { Prediction } from "./prediction.ts";
import { type Aside, hasOffer, refuseAside } from "./requests.ts";
import type { LogLine, Move, Rulebook, Wire } from "./rulebook.ts";

/** These begin the ids of the nodes whose input the turn layer handles, and `parlor-dev check` knows them. */
export const MOVE_ID = "parlor:move ";
export const ASIDE_ID = "parlor:aside ";

/** What a view and its input know beside the state: all that any screen does, and where the turns stand. */
export type Scene<Move, Draft = unknown, Options = unknown, Settings = unknown> = Standing<Move> &
  Omit<ScreenContext<Wire>, "act" | "pending" | "options" | "settings"> & {
    /** The room's options, without the secret ones. */
    readonly options: Options;
    readonly settings: Settings;
    /** What the player has chosen toward their next move. `input` may change it. */
    draft: Draft;
  };

/** Its own words are English, and go through the manifest's translations with `{}` for names. */
interface Standing<Move> {
  /** Whether the viewer is awaited, and can move now. */
  readonly myTurn: boolean;
  readonly awaiting: readonly Seat[];
  /** How the match ended, once the referee has said so. */
  readonly outcome: Outcome | null;
  /** A line such as `Your move`, `Waiting for Ada`, `Checkmate. Ada wins` or `It's a tie`. */
  readonly status: string;
  /** The moves of `legal` that the viewer can make now. */
  readonly legal: readonly Move[];
  /**
   * The props that make a node stand for a move: `<button label="Roll" {...scene.choice({ type: "roll" })} />`. While
   * the move is legal the node has a highlighted edge, and a click on it, or a drop of it, makes the move.
   */
  choice(move: Move): Props & { id: string };
  /** A seat's clock, which the client animates. There is none in a match without clocks. */
  clock(seat: Seat, style?: Props & TextStyle): Node | null;
  /** The game log, as a scroll that follows its end. */
  log(props?: Props, style?: TextStyle): Node;
  /** The buttons for the game's `requests`, and above them those that answer an offer. They work by themselves. */
  requests(): Node;
}

/** `lag` is how late the viewer heard that their clock had started. */
export function standing(
  book: Rulebook,
  context: ScreenContext<Wire>,
  shown: Prediction,
  log: readonly LogLine[],
  lag: number,
): Omit<Standing<Move>, "status"> {
  const { viewer } = context;
  const { state, outcome, awaiting, clocks, requests } = shown;
  const seat = viewer === null || outcome || requests?.resigned.includes(viewer) ? null : viewer;
  const myTurn = seat !== null && !shown.inDoubt && awaiting.includes(seat);
  const mayMove = seat !== null && !shown.inDoubt && (myTurn || book.hasMovesOutOfTurn);
  const isTimely = (move: Move) => mayMove && (myTurn || book.isOutOfTurn(move));
  const listed = mayMove ? book.rules.legal?.(state, seat) : undefined;
  const legal = listed?.filter(isTimely) ?? [];
  const keyOf = (move: Move) => JSON.stringify(book.read(move));
  const keys = new Set(legal.map(keyOf));
  return {
    myTurn,
    awaiting,
    outcome,
    legal,
    choice(move) {
      const isLegal = isTimely(move) && (!listed || keys.has(keyOf(move)));
      const id = MOVE_ID + JSON.stringify(move);
      return isLegal ? { id, clickable: true, border: HIGHLIGHT, radius: 6 } : { id, clickable: true, disabled: true };
    },
    clock(owner, style) {
      if (!clocks) return null;
      const delay = owner === viewer ? lag : 0;
      const end = runsOutAt(clocks, owner) + delay;
      const left = formatTime(timeLeft(clocks, owner, context.now - delay));
      return text({ ...style, countsDownTo: end === Infinity ? undefined : end }, left);
    },
    log(props, style = {}) {
      const line = ({ seat, text: words }: LogLine) =>
        text(style, (seat === undefined ? "" : `${context.nick(seat)} `) + context.translate(words));
      const lines = log.concat(shown.log ?? []).map(line);
      return scroll({ label: context.translate("Game log"), followsEnd: true, ...props }, lines);
    },
    requests() {
      if (seat === null || !requests) return column({});
      const ask = (aside: Aside, label: string, props?: Props) =>
        button({ ...props, id: ASIDE_ID + JSON.stringify(aside), label: context.translate(label) });
      const { offer } = requests;
      const question = offer && [
        text({ font: "bold", color: "accent" }, context.translate("{} offers a draw", context.nick(offer.by))),
        ask({ type: "accept", offer: "draw" }, "Accept"),
        ask({ type: "decline", offer: "draw" }, "Decline"),
      ];
      const buttons = book.rules.requests?.map((type) =>
        ask({ type }, type === "draw" ? "Draw" : "Resign", {
          disabled: !requests.have_moved.includes(seat) || !!refuseAside(requests, seat, { type }),
          selected: type === "draw" && offer?.by === seat,
        }),
      );
      return column({ gap: 6 }, hasOffer(requests, seat) && wrap(BAR, question), wrap(BAR, buttons));
    },
  };
}

const HIGHLIGHT = { width: 2, color: "accent" } as const;
const BAR = { gap: 6, centered: true };

function names(context: ScreenContext<Wire>, seats: readonly Seat[]): string {
  const nicks = seats.map((seat) => context.nick(seat));
  return nicks.length > 1 ? `${nicks.slice(0, -1).join(", ")} ${context.translate("and")} ${nicks.at(-1)}` : `${nicks}`;
}

/** It is made apart from the rest, since nicks and the language can change with no move. */
export function status(context: ScreenContext<Wire>, { outcome, awaiting }: Prediction, myTurn: boolean): string {
  if (outcome) return verdict(context, outcome);
  const others = awaiting.filter((seat) => seat !== context.viewer);
  if (myTurn || others.length === 0) return context.translate(myTurn ? "Your move" : "Waiting");
  return context.translate("Waiting for {}", names(context, others));
}

function verdict(context: ScreenContext<Wire>, outcome: Outcome): string {
  if ("void" in outcome) return context.translate("No result: {}", context.translate(outcome.void));
  const [winners = [], others] = outcome.ranking;
  let words = winners.length > 1 ? "It's a tie" : "Game over";
  if (outcome.sharedWin !== undefined) words = outcome.sharedWin ? "Victory" : "Defeat";
  else if (others && winners.length > 1) words = "{} win";
  else if (others) words = winners[0] === context.viewer ? "You win" : "{} wins";
  const reason = outcome.reason ? `${context.translate(outcome.reason)}. ` : "";
  return reason + context.translate(words, names(context, winners));
}
