// The referee of a turn game.

import { Outcome } from "../outcome.ts";
import type { Referee, Step } from "../referee.ts";
import type { MatchTime, Seat } from "../table.ts";
import { newClocks, runClocks, runsOutAt, stopClock } from "./clocks.ts";
import { allSeats, announce, hasStayed, isPlayed, type Ledger, updates } from "./ledger.ts";
import { type Aside, noRequests, noteMove, readAside, refuseAside } from "./requests.ts";
import { copy, type Entry, jsonOf, KEPT_LINES, type Move, type Rulebook, Tentative, type Wire } from "./rulebook.ts";

export function turnReferee(book: Rulebook): Referee<Wire, Ledger> {
  const { rules } = book;
  const { migrate } = rules;
  /** Runs one event, and announces what came of it unless it is refused. */
  const handle = (ledger: Ledger, step: Step<Wire>, work: (event: Event) => string | undefined) => {
    const event = new Event(book, ledger, step);
    return work(event) ?? event.settle();
  };
  return {
    stateVersion: rules.stateVersion,
    migrate: migrate && ((ledger: Ledger, version) => ({ ...ledger, game: migrate(ledger.game, version) })),
    checkOptions: (options) => rules.checkOptions?.(options),
    readAction: (sent) => readAside(sent, rules.requests) ?? book.read(sent),
    start({ seats, options, rewind, daysPerMove }, step) {
      const ledger: Ledger = {
        game: null,
        seats,
        rewind,
        isCorrespondence: daysPerMove !== undefined,
        gone: [],
        bots: [],
        requests: noRequests(),
        log: [],
        outcome: null,
      };
      handle(ledger, step, (event) => event.start(options));
      return ledger;
    },
    act: (ledger, seat, action, step) => handle(ledger, step, (event) => event.act(seat, action)),
    wake: (ledger, step) => handle(ledger, step, (event) => event.wake()),
    joined: (ledger, seat, step) => handle(ledger, step, (event) => event.join(seat)),
    left: (ledger, seat, step) => handle(ledger, step, (event) => event.leave(seat)),
    wakeAt(ledger) {
      // This ends a restore, which has fuel to spare. Otherwise the next move would pay for writing the state twice.
      jsonOf(ledger.game);
      const due = Math.min(deadline(book, ledger), firstTimeout(ledger));
      return ledger.outcome || due === Infinity ? null : due + ledger.rewind;
    },
    awaiting: (ledger) => awaiting(book, ledger),
    botSeats: (ledger) => ledger.bots,
    catchUp: (ledger, viewer) => updates(rules, ledger, awaiting(book, ledger), ledger.log, [viewer]),
  };
}

const awaiting = (book: Rulebook, ledger: Ledger): Seat[] =>
  ledger.outcome ? [] : book.awaited(ledger.game).filter((seat) => isPlayed(ledger, seat));

/** The game's own deadline, which gives way to the days of a correspondence room while that waits for someone. */
function deadline(book: Rulebook, ledger: Ledger): MatchTime {
  const givesWay = ledger.isCorrespondence && awaiting(book, ledger).length > 0;
  return givesWay ? Infinity : (book.rules.deadline?.(ledger.game) ?? Infinity);
}

const firstTimeout = ({ clocks }: Ledger): MatchTime =>
  clocks ? Math.min(...clocks.seats.map((_, seat) => runsOutAt(clocks, seat))) : Infinity;

/** One event's work on the ledger. A method that returns a refusal has changed nothing. */
class Event {
  readonly #lines: Entry[] = [];

  constructor(
    private readonly book: Rulebook,
    private readonly ledger: Ledger,
    private readonly step: Step<Wire>,
  ) {}

  start(options: object): undefined {
    const turn = Object.assign(this.#turn(0), { options });
    this.ledger.game = this.book.rules.start(turn);
    this.#keep(turn);
  }

  act(seat: Seat, action: Move): string | undefined {
    const { book, ledger, step } = this;
    if (ledger.requests.resigned.includes(seat)) return "You have resigned.";
    const aside = readAside(action, book.rules.requests);
    if (aside) return refuseAside(ledger.requests, seat, aside) ?? this.#grant(seat, aside);
    const isLate = step.at >= Math.min(deadline(book, ledger), runsOutAt(ledger.clocks, seat));
    return isLate ? "The time for that move was up." : this.#play(seat, action, step.at);
  }

  wake(): undefined {
    const { book, ledger } = this;
    const timeout = firstTimeout(ledger);
    if (deadline(book, ledger) <= timeout) return void this.#change(0, book.rules.timedOut);
    const late = allSeats(ledger.seats).filter((seat) => runsOutAt(ledger.clocks, seat) === timeout);
    const seat = late[0] as Seat;
    const move = book.rules.outOfTime?.(ledger.game, seat);
    if (!move || this.#play(seat, move, timeout) !== undefined) this.#forfeit(late, "Out of time");
    else if (ledger.clocks && book.isOutOfTurn(move)) stopClock(ledger.clocks, seat, timeout);
  }

  join(seat: Seat): undefined {
    this.ledger.seats = seat + 1;
    this.#change(seat, this.book.rules.joined);
  }

  leave(seat: Seat): undefined {
    const { book, ledger } = this;
    const wasBot = ledger.bots.includes(seat);
    ledger.bots = ledger.bots.filter((other) => other !== seat);
    if (!wasBot) ledger.gone.push(seat);
    // The game has heard already of someone who resigned.
    if (ledger.requests.resigned.includes(seat)) return;
    const departure = this.#change(seat, book.rules.left);
    if (departure === "bot" && !wasBot) ledger.bots.push(seat);
    else if (departure !== "play-on") {
      this.#forfeit([seat], book.rules.requests?.includes("resign") ? "Resignation" : undefined);
    }
  }

  /** Works out what follows from the event, and tells everyone. */
  settle(): undefined {
    const { book, ledger, step } = this;
    const outcome = ledger.outcome ?? book.rules.outcome(ledger.game);
    if (outcome) [ledger.outcome, ledger.requests.offer] = [withLast(outcome, ledger.bots), null];
    const awaited = awaiting(book, ledger);
    if (ledger.clocks) runClocks(ledger.clocks, ledger.seats, awaited, step.now);
    if (this.#lines.length > 0) ledger.log = ledger.log.concat(this.#lines).slice(-KEPT_LINES);
    announce(book.rules, ledger, awaited, this.#lines, step);
    if (ledger.outcome) step.finish(ledger.outcome);
  }

  #turn(seat: Seat): Tentative {
    return new Tentative(seat, this.ledger.seats, this.step.now, this.step.random);
  }

  #keep({ lines, control }: Tentative): void {
    this.#lines.push(...lines);
    if (control && !this.ledger.isCorrespondence) this.ledger.clocks = newClocks(control);
  }

  #play(seat: Seat, move: Move, at: MatchTime): string | undefined {
    const { book, ledger } = this;
    const turn = this.#turn(seat);
    const { position } = turn.random;
    const next = book.after(ledger.game, move, turn);
    if (typeof next === "string") {
      // A refused move must not use up chance either, or a player could skip a bad roll.
      turn.random.rewind(position);
      return next;
    }
    ledger.game = next.state;
    // A move that can be made at any time earns none, or a player could stall for ever.
    if (ledger.clocks && !book.isOutOfTurn(move)) stopClock(ledger.clocks, seat, at);
    noteMove(ledger.requests, seat);
    this.#keep(turn);
  }

  /** Lets the game change its state other than by a move. */
  #change<Result>(seat: Seat, change?: (state: unknown, turn: Tentative) => Result): Result | undefined {
    const turn = this.#turn(seat);
    this.ledger.game = copy(this.ledger.game);
    const result = change?.(this.ledger.game, turn);
    this.ledger.requests.offer = null;
    this.#keep(turn);
    return result;
  }

  #grant(seat: Seat, { type }: Aside): undefined {
    const { ledger } = this;
    const { requests } = ledger;
    const seats = allSeats(ledger.seats);
    if (type === "resign") {
      requests.resigned.push(seat);
      // A bot takes only a seat that its player has left.
      if (this.#change(seat, this.book.rules.left) !== "play-on") this.#forfeit([seat], "Resignation");
    } else if (type === "decline") requests.offer = null;
    else {
      if (type === "draw") requests.offered.push(seat);
      requests.offer ??= { request: "draw", by: seat, waiting: seats.filter((other) => isPlayed(ledger, other)) };
      requests.offer.waiting = requests.offer.waiting.filter((other) => other !== seat);
      if (requests.offer.waiting.length > 0) return;
      const out = seats.filter((other) => !hasStayed(ledger, other));
      ledger.outcome = withLast(Outcome.tie(ledger.seats, { reason: "Agreement" }), out);
    }
  }

  /** Unless the game says otherwise, these seats are last, beside all who have left or resigned. */
  #forfeit(losers: readonly Seat[], reason: string | undefined): void {
    const { book, ledger } = this;
    const out = allSeats(ledger.seats).filter((seat) => losers.includes(seat) || !hasStayed(ledger, seat));
    const outcome = book.rules.forfeited?.(ledger.game, losers) || withLast(Outcome.tie(ledger.seats), out);
    ledger.outcome = "void" in outcome ? outcome : { reason, ...outcome };
  }
}

/** The same outcome with these seats in the last place. */
function withLast(outcome: Outcome, last: readonly Seat[]): Outcome {
  if ("void" in outcome || last.length === 0) return outcome;
  const others = outcome.ranking.map((place) => place.filter((seat) => !last.includes(seat)));
  return { ...outcome, ranking: [...others.filter((place) => place.length > 0), [...last]] };
}
