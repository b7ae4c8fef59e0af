// The requests about puzzles, which `src/web/api/puzzles.rs` answers. Rows count from the top.

import type { Colour, Point, Position, Tree, WinKind } from "../../engine/messages.js";

export type Task =
  /** `within` counts the winner's moves up to the five. */
  | { goal: "win"; by: WinKind; within: number | null }
  /** To leave the opponent no win by threats. */
  | { goal: "defend" }
  /** Something that Wuzi cannot judge. */
  | { goal: "other" };

/** `progress.js` stores these as they are. */
export interface Puzzle {
  /** The same in every file and orientation. */
  id: string;
  position: Required<Omit<Position, "rows">> & { size: [number, number]; first: Colour };
  /** There is none if its record does not say. */
  task: Task | null;
  /** From 1 to 5. */
  grade: number | null;
  /** The first move of its record's answer. */
  hint: Point | null;
  title: string;
  labels?: [Point, string][];
  comment?: string;
}

export type Refusal = "unsupported" | "unsound" | "too hard";

/** What is left to do, and one proved way to do it. */
export interface Posed {
  task: Task;
  answer: Point[];
}

/** All but `undecided` are proved. `Verdict` in `src/study/puzzle/judge.rs` explains them. */
export type Verdict =
  | { is: "solved"; foul: Point | null }
  | ({ is: "right"; reply: Point } & Posed)
  | { is: "loses"; line: Point[] }
  | { is: "stopped"; defence: Point | null }
  | { is: "foul" | "not forcing" | "other win" | "undecided" };

export interface Extraction {
  /** The progress, in positions. */
  done?: number;
  total?: number;
  puzzles?: Puzzle[];
}

export interface PuzzleMessages {
  /** Those of the file that is sent with it. */
  puzzles: [object, Puzzle[]];
  /** One of the study's records as a puzzle. */
  puzzle: [{ entry: number }, Puzzle];
  pose: [
    { position: Position; task: Task | null; hint: Point | null; time_ms: number },
    Posed | { refusal: Refusal },
  ];
  attempt: [{ position: Position; task: Task; point: Point; time_ms: number }, Verdict];
  /** Makes puzzles from a record's main line. The limit is for each position. */
  extract: [{ record: Tree; nodes: number }, Extraction];
}
