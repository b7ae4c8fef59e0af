// The page's own requests, which `src/web/api/study` answers. They are no part of the npm package.

import type {
  Analysis,
  Cause,
  Colour,
  Format,
  Header,
  Judgement,
  Line,
  ListedGame,
  Messages,
  Opening,
  OpeningRule,
  OpeningTask,
  Player,
  Point,
  Position,
  ProofStep,
  Rows,
  Rule,
  Size,
  Status,
  Tree,
  Worth,
} from "../engine/messages.js";
import type { PuzzleMessages } from "../modes/puzzles/messages.js";

/** `Bh8`, `W` for a pass or `-` for no move, with a `'` for each elder sibling that is the same. */
export type Step = string;
/** The steps from the root to a node, with spaces between. Rows count from the top. */
export type Path = string;

/** How to read the record that a study starts from. */
export interface Source {
  name?: string;
  /** For a record that names no rule. */
  usual_rule?: Rule;
  rule?: Rule;
  size?: Size;
  rows?: Rows;
  encoding?: string;
}

/** A game against Wuzi. */
export interface Game {
  /** The person's. Without an opening rule, the first player is black. */
  seat: Player;
  level: number;
  seed: number;
  /** The person's name, then Wuzi's. */
  names: [string, string];
  opening_rule: OpeningRule | null;
  actions: string[];
  /** The moves that it started from. */
  given: Path;
  /** Those since, or since the opening. */
  moves: Step[];
  resigned: boolean;
}

/** A review as the engine gives it, to be written into the record. */
export interface Review {
  /** Those that have been judged. */
  moves: unknown[];
}

/** A line of a study file. One with `join` is undone together with the one before it. */
export type Change = { join?: boolean } & (
  | { op: "play"; at: Path; moves: Step[] }
  | { op: "comment"; at: Path; text: string }
  | { op: "sign"; at: Path; point: Point; label: string; shape: Shape | null }
  | { op: "transform"; at: Path; by: Transform }
  | { op: "remove" | "promote" | "unmark"; at: Path }
  | { op: "rule"; at: Path; rule: Rule }
  | { op: "diagram"; black: Point[]; white: Point[]; first: Colour }
  | { op: "game"; game: Game }
  | { op: "review"; at: Path; review: Review; rows: Rows }
  | { op: "proof"; position: FullPosition; by: ForcedWin; steps: ProofStep[] }
  | { op: "undo" | "redo" }
);

export interface FullPosition extends Required<Omit<Position, "rows">> {
  size: [number, number];
  first: Colour;
}

export interface ListedNode {
  /** The index of its parent, which is listed earlier. */
  up: number;
  step: Step;
  /** Its start. */
  comment?: string;
  name?: string;
  /** Whether the author has marked it. */
  marked?: boolean;
  /** The number of its children that are not listed. */
  folded?: number;
  judgement?: Judgement;
}

export type Turn = OpeningTask & { player: Player };

export interface GameView {
  game: Game;
  end: Path;
  position: FullPosition;
  status: Status;
  /** The person's. */
  colour: Colour;
  turn: "person" | "engine" | "nobody";
  opening: Opening | null;
  /** The turn that each action answered. */
  turns: Turn[];
  /** What the other player is asked after this player's task, if the opening goes on. */
  then: Turn | null;
}

export interface ProofView {
  by: ForcedWin;
  winner: Colour;
  /** The winner's moves up to the five. */
  wins_in: number;
  /** The winning move or each defence, and the same count after it. */
  moves: [Point, number][];
  /** The game with the longest defence, as far as it was kept. */
  line: Point[];
  /** Whether that line ends in a foul that black is forced to. */
  ends_in_foul: boolean;
}

export type ForcedWin = "fours" | "threats";

export type Shape = "triangle" | "square" | "circle" | "cross";

export type Transform = "anticlockwise" | "clockwise" | "half-turn" | "left-right" | "top-bottom";

/** The part of a study that the page shows at one node. */
export interface View {
  entry: number;
  entries: number;
  header: Header;
  name: string;
  has_rule: boolean;
  is_library: boolean;
  /** Whether it starts with a puzzle, or is a collection of diagrams. */
  has_puzzles: boolean;
  /** The root first. */
  nodes: ListedNode[];
  cursor: number;
  comment: string;
  /** A set-up stone has the number 0. */
  stones: [Point, Colour, number][];
  labels: [Point, string][];
  shapes: [Point, Shape][];
  /** Both are absent if the line cannot be played, and then there is a fault. */
  position: FullPosition | null;
  status: Status | null;
  fault: Cause[];
  remarks: Cause[][];
  /** The moves that continue the position's to the end of the line. */
  ahead: string;
  game: GameView | null;
  proof: ProofView | null;
  /** Of the main line's moves, how many have been judged and how many could be. */
  judged: [number, number];
  undos: number;
  redos: number;
}

/** For the side to move, or for the player of a move. An imported result may have no length. */
export interface Known extends Worth {
  result: "win" | "loss" | "draw" | null;
  is_imported: boolean;
}

/** Some of the games may have no result. */
export interface Tally {
  games: number;
  black: number;
  draws: number;
  white: number;
}

export interface KnownMove {
  /** The move, and its mirror images. */
  points: [Point, ...Point[]];
  known: Known | null;
  tally: Tally;
}

export interface ExploredGame {
  /** Its number in the book, or its entry in the study. */
  id: number;
  /** In the study, where it has the position. */
  path?: Path | null;
  players: [string, string];
  event: string;
  date: string;
  result: { winner: Colour | null } | null;
  next: Point | null;
}

/** What the book or the study has in one position. */
export interface Overview {
  known: Known | null;
  comment: string;
  labels: [Point, string][];
  tally: Tally;
  moves: KnownMove[];
  /** Up to 30. */
  games: ExploredGame[];
}

export type Fifth = Line & { is_sound: boolean };

export interface Fourth {
  point: Point;
  /** How many of its fifth moves are sound. */
  sound: number;
  /** `swap`, or a number of offers. */
  choice: string | null;
  /** The fifth move that is left after that choice. */
  kept: Fifth;
  fifths: Fifth[];
}

/** One of the lists is empty. A choice without a colour is to add two stones. */
export interface Prepared {
  fourths: Fourth[];
  choices: (Worth & { colour: Colour | null; moves: Point[] })[];
}

/** A comment that is no longer the one that was `seen` is kept too. */
export type BookChange = { position: Position } & (
  | { op: "comment"; text: string; seen: string }
  | { op: "label"; point: Point; text: string }
);

export interface Added {
  games: number;
  positions: number;
  remarks: string[];
}

export interface StudyMessages extends Messages, PuzzleMessages {
  /** Takes a study file. If `strict`, it fails on a game that cannot be played or on garbled text. */
  load: [{ strict: boolean }, null];
  /** Some of the text of a study file, which it does not keep. */
  preview: [object, { garbled: boolean; texts: string[] }];
  /** Takes more lines of the file, and gives the place of the last change. */
  edit: [object, { entry: number; path: Path } | null];
  /** Without a path, it is at the end of a game and at the root of a library. */
  view: [{ entry: number; path?: Path | undefined; rows: Rows }, View];
  entries: [
    { filter: string; skip: number; count: number },
    { total: number; games: ListedGame[] },
  ];
  /** The study's records by position. */
  explore: [{ position: Position; player: string }, Overview];
  /** Weighs the fourth moves or the choices of a swap, with progress. */
  prepare: [{ position: Position; opening_rule: OpeningRule; time_ms: number }, Prepared];
  /** Only `wuzi web` has a book. `add` adds the study to it, and `game` is turned to the position. */
  book: [
    (
      | { op: "show"; position: Position; player: string }
      | { op: "game"; position: Position; id: number }
      | { op: "add" }
      | BookChange
    ),
    Overview | { sgf: string; path: Path } | Added | null,
  ];
  /** An analysis that starts from the book's and goes into it, unless the book has a `fault`. */
  deepen: [Omit<Messages["analyse"][0], "exclude" | "only">, Analysis & { fault?: string | null }];
  /** The main line alone. */
  line: [{ entry: number }, Tree];
  /** Reviews a record's main line. It needs no study. */
  judge: [{ record: Tree; time_ms: number }, Review];
  /** The board as SVG. `numbers` are the first move that has one, and the number that it shows. */
  picture: [
    {
      entry: number;
      path: Path;
      rows: Rows;
      style: "colour" | "print";
      is_cropped: boolean;
      has_caption: boolean;
      numbers: [number, number] | null;
    },
    string,
  ];
  /** A format that holds one line gets the one through the path. */
  export: [
    { entry: number; path: Path; all: boolean; format: Format; encoding?: string },
    { base64: string; dropped: Cause[][] },
  ];
}
