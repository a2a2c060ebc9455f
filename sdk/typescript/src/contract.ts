// Written by tools/contract.js from the WIT, which documents these types. Do not edit it.

export declare namespace log {
  export type Level = "debug" | "info" | "warn" | "error";
  export interface Functions {
    write(level: Level, text: string): void;
  }
}

export declare namespace types {
  export type StampedAction = { at: MatchTime; body: Json };
  export type Table = { options: Json; rewind: number; seq: bigint; pending: ReadonlyArray<StampedAction> };
  export type Message = { body: Json; seq: bigint; catchUp: boolean };
  export type Refusal = { seq: bigint; reason: string };
  export type News = { tag: "message"; val: Message } | { tag: "acknowledged"; val: bigint } | { tag: "refused"; val: Refusal };
  export type Seat = number;
  export type MatchTime = bigint;
  export type Json = string;
  export type Seed = Uint8Array;
}

export declare namespace about {
  export type View = views.View;
  export type Manifest = { id: string; version: string; title: string; summary: string; howToPlay: string; minSeats: number; maxSeats: number; start: StartRule; lateJoin: boolean; realTime: boolean; hold: number; rewind: number; reveals: boolean; options: ReadonlyArray<RoomOption>; settings: ReadonlyArray<Field>; controls: ReadonlyArray<Control>; botLevels: ReadonlyArray<string> };
  export type StartRule = "when-full" | "by-owner";
  export type RoomOption = { field: Field; secret: boolean; unrates: boolean };
  export type Field = { key: string; label: string; help: string; kind: FieldKind };
  export type FieldKind = { tag: "toggle"; val: boolean } | { tag: "integer"; val: IntegerField } | { tag: "choice"; val: ReadonlyArray<Choice> } | { tag: "text" } | { tag: "words" };
  export type IntegerField = { min: bigint; max: bigint; default: bigint | null };
  export type Choice = { value: string; label: string };
  export type Control = { id: string; label: string; keys: ReadonlyArray<string> };
  export type AssetKind = "image" | "sound";
  export type Asset = { name: string; kind: AssetKind; bytes: Uint8Array };
  export interface Functions {
    describe(): Manifest;
    assets(): ReadonlyArray<Asset>;
    cover(): View | null;
  }
}

export declare namespace referee {
  export type Seat = types.Seat;
  export type MatchTime = types.MatchTime;
  export type Json = types.Json;
  export type Seed = types.Seed;
  export type Setup = { seats: number; options: Json; seed: Seed; rewind: number };
  export type Action = { seat: Seat; at: MatchTime; body: Json };
  export type Event = { tag: "action"; val: Action } | { tag: "wake" } | { tag: "joined"; val: Seat } | { tag: "away"; val: Seat } | { tag: "back"; val: Seat } | { tag: "left"; val: Seat };
  export type Audience = { seats: bigint; spectators: boolean };
  export type AddressedMessage = { to: Audience; body: Json };
  export type Outcome = { tag: "ranking"; val: ReadonlyArray<ReadonlyArray<Seat>> } | { tag: "void"; val: string };
  export type Step = { messages: ReadonlyArray<AddressedMessage>; refusal: string | null; wakeAt: MatchTime | null; outcome: Outcome | null };
  export interface Functions {
    checkOptions(options: Json): void;
    start(setup: Setup): Step;
    handle(now: MatchTime, event: Event): Step;
    snapshot(): Uint8Array;
    restore(snapshot: Uint8Array): MatchTime | null;
    catchUp(viewer: Seat | null, now: MatchTime): ReadonlyArray<Json>;
  }
}

export declare namespace screen {
  export type Seat = types.Seat;
  export type MatchTime = types.MatchTime;
  export type Json = types.Json;
  export type Table = types.Table;
  export type News = types.News;
  export type StampedAction = types.StampedAction;
  export type View = views.View;
  export type Input = views.Input;
  export type Presence = "here" | "away" | "left";
  export type Player = { nick: string; bot: boolean; presence: Presence };
  export type KeyNames = { control: string; keys: ReadonlyArray<string> };
  export type Surroundings = { players: ReadonlyArray<Player>; settings: Json; bindings: ReadonlyArray<KeyNames> };
  export type Event = { tag: "news"; val: News } | { tag: "input"; val: Input } | { tag: "surroundings"; val: Surroundings };
  export type Sound = { asset: string; volume: number };
  export type Reaction = { actions: ReadonlyArray<StampedAction>; sounds: ReadonlyArray<Sound>; wakeAt: MatchTime | null; attention: boolean };
  export type Frame = { view: View; redrawAt: MatchTime | null };
  export interface Functions {
    open(viewer: Seat | null, table: Table, surroundings: Surroundings): void;
    update(now: MatchTime, shownAt: MatchTime, events: ReadonlyArray<Event>): Reaction;
    draw(aspect: number): Frame;
  }
}

export declare namespace bot {
  export type Seat = types.Seat;
  export type MatchTime = types.MatchTime;
  export type Seed = types.Seed;
  export type Table = types.Table;
  export type News = types.News;
  export type StampedAction = types.StampedAction;
  export type Reaction = { actions: ReadonlyArray<StampedAction>; wakeAt: MatchTime | null };
  export interface Functions {
    open(seat: Seat, level: number, seed: Seed, table: Table): void;
    update(now: MatchTime, news: ReadonlyArray<News>): Reaction;
  }
}

export declare namespace views {
  export type MatchTime = types.MatchTime;
  export type View = { width: number; height: number; background: Color | null; nodes: ReadonlyArray<Node> };
  export type Color = { tag: "rgba"; val: number } | { tag: "theme"; val: ThemeColor };
  export type ThemeColor = "text" | "muted" | "surface" | "raised" | "accent" | "good" | "bad";
  export type Stroke = { width: number; color: Color };
  export type Node = { widget: Widget; style: Style; children: ReadonlyArray<number>; label: string | null; tooltip: string | null; control: Control | null };
  export type Control = { id: string; enabled: boolean; selected: boolean; gestures: Gestures };
  export type Gestures = { click: boolean; drag: boolean; drop: boolean; pointer: boolean };
  export type Align = "start" | "center" | "end" | "stretch";
  export type Justify = "start" | "center" | "end" | "space-between";
  export type Style = { width: number | null; height: number | null; grow: number; paddingX: number; paddingY: number; gap: number; align: Align; justify: Justify; offset: Point; fill: Color | null; border: Stroke | null; radius: number; opacity: number };
  export type Widget = { tag: "row" } | { tag: "column" } | { tag: "wrap" } | { tag: "overlay" } | { tag: "scroll" } | { tag: "text"; val: Text } | { tag: "button" } | { tag: "toggle"; val: boolean } | { tag: "slider"; val: Slider } | { tag: "text-input"; val: TextInput } | { tag: "grid"; val: Grid } | { tag: "image"; val: Image } | { tag: "meter"; val: Meter } | { tag: "countdown"; val: Countdown } | { tag: "canvas"; val: ReadonlyArray<Shape> };
  export type Font = "regular" | "bold" | "monospace";
  export type Text = { content: string; size: number; font: Font; color: Color; align: Align };
  export type Slider = { value: number; min: number; max: number; step: number };
  export type TextInput = { value: string; placeholder: string; maxChars: number };
  export type Grid = { columns: number; pitch: number; gap: number; looks: ReadonlyArray<CellLook>; cells: Uint8Array };
  export type CellLook = { fill: Color | null; border: Stroke | null; radius: number; bevel: number; text: Text | null; image: Image | null };
  export type Image = { asset: string; tint: Color | null };
  export type Meter = { fraction: number; color: Color };
  export type Countdown = { from: MatchTime; until: MatchTime; color: Color };
  export type Point = { x: number; y: number };
  export type Area = { x: number; y: number; width: number; height: number };
  export type Shape = { tag: "rectangle"; val: Rectangle } | { tag: "ellipse"; val: Ellipse } | { tag: "path"; val: Path } | { tag: "text"; val: PlacedText } | { tag: "image"; val: PlacedImage } | { tag: "grid"; val: PlacedGrid };
  export type Rectangle = { area: Area; radius: number; fill: Color | null; fadeTo: Color | null; blur: number; stroke: Stroke | null };
  export type Ellipse = { area: Area; fill: Color | null; stroke: Stroke | null };
  export type Path = { points: ReadonlyArray<Point>; closed: boolean; fill: Color | null; stroke: Stroke | null };
  export type PlacedText = { at: Point; text: Text; angle: number };
  export type PlacedImage = { area: Area; image: Image; angle: number };
  export type PlacedGrid = { at: Point; grid: Grid };
  export type Input = { id: string; gesture: Gesture };
  export type Gesture = { tag: "pressed" } | { tag: "released" } | { tag: "clicked" } | { tag: "cell-clicked"; val: Cell } | { tag: "toggled"; val: boolean } | { tag: "slid"; val: number } | { tag: "edited"; val: string } | { tag: "submitted"; val: string } | { tag: "dropped-on"; val: string } | { tag: "pointer"; val: Pointer };
  export type Cell = { column: number; row: number };
  export type Pointer = { at: Point; change: PointerChange };
  export type PointerChange = { tag: "press"; val: PointerButton } | { tag: "move" } | { tag: "release"; val: PointerButton } | { tag: "wheel"; val: Point };
  export type PointerButton = "primary" | "secondary" | "middle";
}

export declare namespace extras {
  export type Manifest = { neverRated: boolean; daysOption: string | null; foldedOptions: ReadonlyArray<string>; pad: Pad | null; translations: ReadonlyArray<Translation> };
  export type Pad = { left: ReadonlyArray<ReadonlyArray<string>>; right: ReadonlyArray<ReadonlyArray<string>> };
  export type Translation = { language: string; texts: ReadonlyArray<readonly [string, string]> };
  export type Images = { drawings: ReadonlyArray<Drawing>; sprites: ReadonlyArray<Sprite> };
  export type Drawing = { name: string; width: number; height: number; svg: string };
  export type Sprite = { name: string; sheet: string; x: number; y: number; width: number; height: number };
  export interface Functions {
    describe(): Manifest;
    assets(): Images;
  }
}

export declare namespace standing {
  export type SeatStatus = { awaiting: bigint | null; bots: bigint };
  export type Results = { seats: ReadonlyArray<SeatResult>; reason: string | null; table: ScoreTable | null };
  export type SeatResult = { score: bigint | null; team: number | null; won: boolean | null };
  export type ScoreTable = { name: string; best: BestScore };
  export type BestScore = "most-points" | "fewest-points" | "shortest-time";
  export interface Functions {
    status(): SeatStatus;
    describeResults(): Results;
  }
}

export declare namespace staging {
  export type MatchTime = types.MatchTime;
  export type Cell = views.Cell;
  export type Conditions = { language: string; touch: boolean; rated: boolean; width: number; height: number };
  export type Notes = { nodes: ReadonlyArray<Note>; idleControls: ReadonlyArray<string> };
  export type Note = { node: number; traits: Traits; motion: Motion | null; angle: number; side: Side | null; countsDownTo: MatchTime | null; copies: string | null };
  export type Traits = { modal: boolean; followsEnd: boolean; hover: boolean; cells: boolean };
  export type Side = "front" | "back";
  export type Motion = { key: string; millis: number; delay: number; from: string | null };
  export type Input = { after: number; id: string; gesture: Gesture };
  export type Gesture = { tag: "picked-up"; val: Cell | null } | { tag: "drag-cancelled" } | { tag: "cell-dropped"; val: CellDrop } | { tag: "hovered"; val: Cell | null } | { tag: "unhovered" };
  export type CellDrop = { from: Cell | null; target: string; to: Cell | null };
  export interface Functions {
    setConditions(conditions: Conditions): void;
    addInput(input: ReadonlyArray<Input>): void;
    annotate(): Notes;
  }
}

export declare namespace pacing {
  export type Cost = { used: bigint; limit: bigint };
  export interface Functions {
    spent(cost: Cost): void;
  }
}
