// The screen of a turn game.

import type { Screen, ScreenContext } from "../screen.ts";
import type { MatchTime } from "../table.ts";
import type { Input } from "../view/input.ts";
import type { Node } from "../view/node.ts";
import { button, column, dialog, overlay, row, text } from "../view/widgets.ts";
import { type Prediction, predict } from "./prediction.ts";
import { type Aside, hasOffer } from "./requests.ts";
import { KEPT_LINES, type LogLine, type Move, type Rulebook, type Update, type Wire } from "./rulebook.ts";
import { ASIDE_ID, MOVE_ID, type Scene, standing, status } from "./scene.ts";

/** How long the reason for a refusal stays on display. */
const NOTICE_MILLIS = 3000;
const RESIGN_ID = "parlor:resign";
/** Escape clicks the control of a dialog whose id ends so. */
const PLAY_ON_ID = "parlor:cancel";

export function turnScreen(book: Rulebook, context: ScreenContext<Wire>): Screen<Wire> {
  const { rules } = book;
  const { viewer } = context;
  // The context keeps its own fields fresh, so the scene is the context with more on it.
  const scene = Object.assign(context, { draft: rules.draft?.() }) as unknown as Scene<Move, unknown, object, object>;
  let confirmed: Update | undefined;
  let log: LogLine[] = [];
  let shown: Prediction | undefined;
  /** How many pending actions `shown` was made with. There is none once a message has outdated it. */
  let predicted: number | undefined;
  /** Whether the next change is no news to sound, as after a catch-up or a refusal. */
  let isQuiet = false;
  /** How late the viewer heard that their clock had started. Their stamp is earlier by as much. */
  let lag = 0;
  let wasMyTurn = false;
  let isResigning = false;
  let notice: { reason: string; until: MatchTime } | undefined;

  /** Brings the prediction and the scene up to date, and plays the sound of what has changed. */
  function refresh(): void {
    if (confirmed && predicted !== context.pending.length) {
      const before = shown;
      shown = predict(book, confirmed, viewer, context.pending);
      const isNews = before && rules.sound && !isQuiet && JSON.stringify(before.state) !== JSON.stringify(shown.state);
      const sound = isNews && rules.sound?.(shown.state, before.state);
      if (sound) context.play(sound);
      [predicted, isQuiet] = [context.pending.length, false];
      Object.assign(scene, standing(book, context, shown, log, lag));
    }
    if (shown) Object.assign(scene, { status: status(context, shown, scene.myTurn) });
  }

  function send(action: Move, at?: MatchTime): void {
    if (viewer === null || confirmed?.outcome) return;
    [notice, predicted] = [undefined, undefined];
    context.act(action, at);
  }

  function click(id: string): void {
    const aside: Aside | undefined = id.startsWith(ASIDE_ID) ? JSON.parse(id.slice(ASIDE_ID.length)) : undefined;
    if (id === RESIGN_ID && isResigning) send({ type: "resign" });
    isResigning = aside?.type === "resign";
    if (aside && !isResigning) send(aside);
  }

  function choose(input: Input, state: unknown) {
    const isChoice = input.id.startsWith(MOVE_ID) && (input.type === "clicked" || input.type === "dropped");
    if (!isChoice) return rules.input?.(state, scene, input);
    // The second of two quick clicks was aimed at a view that is out of date.
    const move: Move = JSON.parse(input.id.slice(MOVE_ID.length));
    return !scene.choice(move).disabled && move;
  }

  return {
    message(update) {
      const startedAt = (it?: Update) => (viewer === null ? null : (it?.clocks?.seats[viewer]?.since ?? null));
      const since = startedAt(update);
      // The way back to the host needs the other half of the rewind window.
      const late = since === null || context.catchingUp ? 0 : Math.max(0, context.now - since);
      if (since !== startedAt(confirmed)) lag = Math.min(late, Math.floor(context.rewind / 2));
      if (hasOffer(update.requests, viewer) && !hasOffer(confirmed?.requests, viewer)) context.requestAttention();
      log = (context.catchingUp ? [] : log).concat(update.log ?? []).slice(-KEPT_LINES);
      isQuiet ||= context.catchingUp;
      isResigning &&= !update.outcome;
      [confirmed, predicted] = [update, undefined];
    },
    refused(_, reason) {
      notice = { reason, until: context.now + NOTICE_MILLIS };
      // Taking a move back is no news to ask attention for either.
      [isQuiet, wasMyTurn, predicted] = [true, true, undefined];
    },
    input(input) {
      refresh();
      if (!shown) return;
      const { id, type } = input;
      if (type === "clicked" && (id.startsWith(ASIDE_ID) || id === RESIGN_ID || id === PLAY_ON_ID)) return click(id);
      const move = choose(input, shown.state);
      if (move) send(move, context.now - lag);
    },
    advance() {
      if (notice && notice.until <= context.now) notice = undefined;
      refresh();
      if (scene.myTurn && !wasMyTurn) context.requestAttention();
      wasMyTurn = scene.myTurn;
    },
    view() {
      if (!shown) return { width: 800, height: 600, root: column({}) };
      const view = rules.view(shown.state, scene);
      if (!isResigning && !notice) return view;
      const said = notice && plate(context.translate(notice.reason), view.height / 32);
      const root = overlay({}, view.root, isResigning && question(context), said);
      return { ...view, root, redrawAt: notice ? Math.min(notice.until, view.redrawAt ?? Infinity) : view.redrawAt };
    },
  };
}

function question(context: ScreenContext<Wire>): Node {
  const answer = (id: string, label: string) => button({ id, label: context.translate(label) });
  const answers = row({ gap: 8 }, answer(PLAY_ON_ID, "Play on"), answer(RESIGN_ID, "Resign"));
  return dialog({}, text({ size: 20, font: "bold" }, context.translate("Resign this match?")), answers);
}

/** Words at the foot of a view. */
function plate(words: string, size: number): Node {
  const border = { width: size / 10, color: "bad" } as const;
  const box = column(
    { paddingX: size, paddingY: size / 2, radius: size / 2, fill: "raised", border },
    text({ size }, words),
  );
  return column({ padding: size / 2, align: "center", justify: "end" }, box);
}
