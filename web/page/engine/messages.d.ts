// The messages between a page and Wuzi. `src/web/api` answers them.

export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-six";
export type Colour = "black" | "white";
/** Where row 1 is. */
export type Rows = "top" | "bottom";
/** A side from 5 to 22, or a width and a height. */
export type Size = number | [number, number];
/** A column's letter and a row's number, such as `h8`. */
export type Point = string;

/** A diagram, which may be empty, and the moves from there. Answers name points by its rows. */
export interface Position {
  /** The default is freestyle. */
  rule?: Rule;
  /** The default is 15. */
  size?: Size;
  /** The default is from the top. */
  rows?: Rows;
  /** The diagram's stones, as in `h8i9`. */
  black?: string;
  white?: string;
  /** Who moves first. By default black does, unless it has more stones. */
  first?: Colour | null;
  /** As in `h8 i9 pass j8`. The spaces are optional. */
  moves?: string;
}

export interface Status {
  mover: Colour;
  ending: "five" | "foul" | "draw" | null;
  winner: Colour | null;
  /** The stones that have won, from end to end. */
  five: Point[];
  /** The points that are forbidden to black. */
  fouls: Point[];
  /** Which of renju's 26 openings this is, such as `D4`, `Kagetsu` and `花月`. */
  opening: { code: string; romaji: string; kanji: string } | null;
}

/** A search ends at the first limit that it reaches. With neither, it takes a second. */
export interface Search {
  position: Position;
  time_ms?: number;
  nodes?: number;
}

/** How to choose a move. The default is the best one. */
export interface Opponent {
  /** From 1 to 10, as on the page. It sets `strength` and `lapses`. */
  level?: number;
  /** From 0 to 100. */
  strength?: number;
  /** The blunder chance: the percentage of moves at which it overlooks a last stone that is no four. */
  lapses?: number;
  /** Varies the choice. */
  seed?: number;
}

/** What a position is worth to the side that chooses the move. */
export interface Worth {
  score: number;
  /** From 0 to 1. */
  win_rate: number;
  /** The moves until the five, if the win or the loss is proved. */
  plies: number | null;
}

export interface Line extends Worth {
  moves: [Point, ...Point[]];
}

export interface Analysis {
  depth: number;
  nodes: number;
  time_ms: number;
  /** Best first. */
  lines: [Line, ...Line[]];
}

export interface Judgement {
  /** The move that was played. */
  point: Point;
  best: Line;
  after: Worth;
  label: "inaccuracy" | "mistake" | "blunder" | "missed win" | "only move" | null;
  /** Whether this is the move after which the game was lost for good. */
  loses: boolean;
  /** If so, how the opponent wins. A foul needs no proof. */
  proof: Point[];
}

/** By continuous fours (VCF), by continuous threats (VCT), or by any moves. */
export type WinKind = "fours" | "threats" | "any";

export interface Solution {
  answer: "win" | "loss" | "draw" | "no win" | "unknown";
  shortest: boolean;
  nodes: number;
  /** The game with the longest defence. */
  line: Point[];
  /** The positions of the proof, from the one that was asked about. */
  proof: ProofStep[];
}

export interface ProofStep {
  plies: number;
  /** The winner's move or the loser's defences, each with the index of the step that follows. */
  moves: [Point, number][];
  /** The one among them that stands for every defence that is not listed. */
  otherwise: Point | null;
}

export type OpeningRule =
  "rif" | "yamaguchi" | "soosorv-8" | "taraguchi-10" | "swap2" | "swap1" | "pro" | "long-pro";
/** The first player places the first stone. Colours can change. */
export type Player = "first" | "second";

export interface OpeningSoFar {
  opening_rule: OpeningRule;
  /** The default is the one that tournaments play it with. */
  rule?: Rule;
  size?: Size;
  /** Each is a point with rows from the top, `swap`, `stay`, `add` or a number of offers. */
  actions?: string[];
}

export type OpeningTask =
  | { task: "place"; inside?: number; outside?: number }
  | { task: "offer"; left: number }
  | { task: "choose" | "count" | "pick" };

export interface Opening {
  rule: Rule;
  /** There is none once the opening is over. */
  turn: (OpeningTask & { player: Player }) | null;
  legal: string[];
  stones: Point[];
  offers: Point[];
  /** The number of fifth moves, once it is settled. */
  offers_due: number | null;
  black: Player;
  /** Who took each action. */
  actors: Player[];
}

export interface Header {
  rule: Rule;
  size: [number, number];
  /** Black's name, then white's. */
  players?: [string, string];
  event?: string;
  date?: string;
  summary?: string;
  rule_name?: string;
  /** The reason is `R` for a resignation, `T` for time, `F` for a forfeit, or empty. */
  result?: { winner: Colour | null; reason: string } | null;
  given_moves?: number;
  /** The number of stones at which the game was to be drawn. */
  draw_after?: number | null;
  opening_rule?: OpeningRule | null;
  /** As in `OpeningSoFar`. */
  opening_actions?: string[];
}

export interface Notes {
  comment?: string;
  /** Stones put on the board, or lifted, before the node's move. */
  setup?: [Point, Colour | null][];
  mover?: Colour | null;
  labels?: [Point, string][];
  time_ms?: number;
  other?: [string, string][];
}

/** A record. The root is node 0, children follow their parent, and rows count from the top. */
export interface Tree {
  header: Header;
  /** For each node but the root. */
  parents: number[];
  /** For the same nodes, with spaces between: `Bh8`, `W` for a pass, or `-` for no move. */
  moves: string;
  notes: (Notes & { node: number })[];
}

export interface ListedGame {
  index: number;
  header: Header;
  moves: number;
  /** The game's own name, which may be empty. */
  name: string;
}

/** One part of an error, for translation. A refused request's error has `causes`, outermost first. */
export interface Cause {
  /** It is `other` for a text from outside Wuzi's catalogues. */
  code: string;
  values: Record<string, string>;
  /** In English. */
  text: string;
}

export type Format = "sgf" | "psq" | "lib" | "pos" | "sav" | "txt";

/** Each request, and its result. */
export interface Messages {
  /** What the rules say of a position. */
  status: [{ position: Position }, Status];
  /** The position as a record. */
  record: [{ position: Position }, Tree];
  /**
   * Up to 32 best lines, with progress after each depth. `distinct` leaves out mirror images.
   * `exclude` and `only` restrict the first move, and then the scores are not the position's.
   */
  analyse: [
    Search & { lines?: number; distinct?: boolean; exclude?: Point[]; only?: Point[] },
    Analysis,
  ];
  /** The first line is the one to play. */
  move: [Search & Opponent, Analysis];
  /** A proof can have a million steps. With `max_steps`, later ones have `plies` but no `moves`. */
  solve: [Search & { by: WinKind; shortest?: boolean; max_steps?: number }, Solution];
  /** Judges all the moves or the `last` few, backwards, with progress. Limits are for each move. */
  review: [Search & { last?: number }, Judgement[]];
  /** Who must do what under an opening rule. */
  opening: [{ opening: OpeningSoFar }, Opening];
  /** The engine's next actions under it. */
  decide: [{ opening: OpeningSoFar; time_ms?: number; nodes?: number } & Opponent, string[]];
  /** Reads the `file` that is sent with it. The size and the rows are for what that leaves unsaid. */
  open: [
    { name?: string; size?: Size; rows?: Rows; encoding?: string },
    { count: number; garbled: boolean },
  ];
  /** The open file's first 200 games whose number, players, event and date hold these words. */
  games: [{ filter?: string }, ListedGame[]];
  /** One of them. The rule is for a record that names none. */
  game: [{ index: number; rule?: Rule }, { record: Tree; has_rule: boolean; remarks: string[] }];
  /** A file's bytes, and what its format could not hold. */
  save: [{ record: Tree; format: Format; rows?: Rows }, { bytes: number[]; dropped: string[] }];
}

export interface Options<Result> {
  /** Stops the search, and rejects its promise. No progress comes after that. */
  signal?: AbortSignal;
  /** Takes what has been found so far. */
  onProgress?: (result: Result) => void;
  /** For `open`: up to 100 MiB. */
  file?: Uint8Array;
}

/** It answers one request at a time, in order. If it dies, the next request starts another. */
export interface Engine {
  ask<Type extends keyof Messages>(
    type: Type,
    request: Messages[Type][0],
    options?: Options<Messages[Type][1]>,
  ): Promise<Messages[Type][1]>;
  /** Frees its memory, and rejects what is unanswered. */
  close(): void;
}
