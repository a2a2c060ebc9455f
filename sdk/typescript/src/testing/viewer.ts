// One viewer of a test's match: what they are sent, what they see, and what they can do.

/** Sends a command about one match, and gives the answer. */
export type Tell = <Answer>(command: object | string) => Answer;

/** What a viewer's screen shows now. */
export interface Sight {
  width: number;
  height: number;
  /** In the order of the view's tree. */
  texts: string[];
  controls: { id: string; label: string; enabled: boolean; selected: boolean }[];
  /** Those of every canvas, each with one key that names its kind. */
  shapes: Partial<Record<"Rectangle" | "Ellipse" | "Path" | "Text" | "Image" | "Grid", Record<string, unknown>>>[];
}

/** The referee has refused what a player did. The message is its reason. */
export class Refused extends Error {
  override name = "Refused";
}

/** A spectator, or the part of a player that only looks. */
export class Viewer<Message> {
  readonly #tell: Tell;
  readonly #seat: number | null;

  constructor(tell: Tell, seat: number | null) {
    this.#tell = tell;
    this.#seat = seat;
  }

  /** All that the referee has sent them. */
  messages(): Message[] {
    return this.#tell<string[]>({ read: { messages: this.#seat } }).map((json) => JSON.parse(json));
  }

  /** What they would be sent if they arrived now. */
  catchUp(): Message[] {
    return this.#tell<string[]>({ read: { catch_up: this.#seat } }).map((json) => JSON.parse(json));
  }

  /** In a turn game, the state as they were last sent it. */
  state(): Message extends { state: infer State } ? State : never {
    const last = this.messages().at(-1) as { state?: never } | undefined;
    if (last?.state === undefined) throw new Error("the last message has no `state`. Use messages()");
    return last.state;
  }

  view(): Sight {
    return this.#tell({ read: { view: this.#seat } });
  }

  /** The texts of their view, on a line each. `assert.match(ada.text(), /Your move/)` shows them if it fails. */
  text(): string {
    return this.view().texts.join("\n");
  }

  /** Whether their view has an enabled control with this id or label. */
  can(control: string): boolean {
    return this.view().controls.some(({ id, label, enabled }) => enabled && (id === control || label === control));
  }
}

/**
 * Whoever is in a seat. A `control` is an id or a label, and `board@4,6` is a grid's cell. Using one waits up to 10 s
 * of match time for it to be enabled. An action takes 1 ms to reach the referee, and a refusal throws {@link Refused}.
 */
export class Player<Action, Message> extends Viewer<Message> {
  readonly #tell: Tell;
  readonly seat: number;

  constructor(tell: Tell, seat: number) {
    super(tell, seat);
    this.#tell = tell;
    this.seat = seat;
  }

  /** Sends an action as a program on the wire would. Their screen starts again from the catch-up. */
  act(action: Action): void {
    this.send(JSON.stringify(action));
  }

  /** The same for any JSON, as a modified client could send it. */
  send(json: string): void {
    this.#play({ act: [this.seat, json] });
  }

  click(control: string): void {
    this.#do({ click: control });
  }

  hover(control: string): void {
    this.#do({ hover: control });
  }

  /** Without a target, it stays in their hand. */
  drag(control: string, target?: string): void {
    this.#do({ drag: [control, target ?? null] });
  }

  /** Presses and releases a control of the manifest. */
  press(id: string): void {
    this.#do({ press: id });
  }

  /** Replaces what a text input holds, and then presses Enter. */
  type(control: string, text: string, { enter = true } = {}): void {
    this.#do({ type: [control, text, enter] });
  }

  slide(control: string, value: number): void {
    this.#do({ slide: [control, value] });
  }

  /** Presses the pointer at the first point, moves it to another every 16 ms, and lets go. */
  trace(control: string, points: readonly (readonly [x: number, y: number])[]): void {
    this.#do({ trace: [control, points] });
  }

  /** Loses the connection. The seat is held for as long as the test likes. */
  away(): void {
    this.#tell({ away: this.seat });
  }

  back(): void {
    this.#tell({ back: this.seat });
  }

  /** Goes for good. */
  leave(): void {
    this.#tell({ leave: this.seat });
  }

  #do(deed: object): void {
    this.#play({ do: [this.seat, deed] });
  }

  #play(command: object): void {
    const refusal = this.#tell<string | null>(command);
    if (refusal !== null) throw new Refused(refusal);
  }
}
