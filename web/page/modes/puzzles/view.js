import { GamesDialog } from "../../dialogs/games.js";
import { CHOICES, settings } from "../../settings.js";
import { coordinates, pointAt, words } from "../../study/points.js";
import { numbered } from "../../study/tree.js";
import { t } from "../../text/text.js";
import { aside, button, select } from "../../ui/controls.js";
import { h } from "../../ui/view.js";
import { SHIPPED } from "./controller.js";
import { feedback, question } from "./words.js";

/** @import { Point } from "../../engine/messages.js" */
/** @import { Stones } from "../../study/tree.js" */
/** @import { Views } from "../mode.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Puzzles, Source } from "./controller.js" */

/** The first hint shades a square of this side. */
const REGION = 4;

/** Fouls are not shown, as to see them is part of the puzzle. @type {Required<Views<Puzzles>>["scene"]} */
export function scene({ attempt, context: { study } }) {
  if (!attempt) return { header: study.header, stones: new Map(), hasNumbers: false };
  const { puzzle, tried, verdict, five } = attempt;
  const { position } = puzzle;
  const played = tried ? [...attempt.moves, tried] : attempt.moves;
  /** @type {Stones} */
  const stones = new Map();
  for (const colour of /** @type {const} */ (["black", "white"])) {
    for (const point of words(position[colour])) stones.set(point, { colour });
  }
  for (const [point, stone] of numbered(position.first, played)) stones.set(point, stone);
  const labels = played.length ? [] : (puzzle.labels ?? []);
  const fouls = verdict?.is === "solved" && verdict.foul ? [verdict.foul] : [];
  return { header: position, stones, hasNumbers: true, last: played.at(-1), labels, fouls, five };
}

/** The squares are fixed on the board, so that the move is not always in the middle. @param {Attempt} attempt */
function region({ left, puzzle: { position } }) {
  const start = (/** @type {number} */ at, /** @type {number} */ side) =>
    Math.min(at - (at % (REGION - 1)), side - REGION);
  const [[x, y], [columns, rows]] = [coordinates(left?.answer[0] ?? "a1"), position.size];
  return Array.from({ length: REGION ** 2 }, (_, index) =>
    pointAt(start(x, columns) + (index % REGION), start(y, rows) + Math.floor(index / REGION)),
  );
}

/** @type {Views<Puzzles>["overlay"]} */
export function overlay({ attempt }) {
  if (!attempt) return {};
  const { puzzle, verdict, tried, left, help, moves } = attempt;
  const { first } = puzzle.position;
  /** A line that goes on from the board, with its numbers. @type {(line: Point[]) => Stones} */
  const ghostsOf = (line) => {
    const before = tried ? [...moves, tried] : moves;
    return new Map([...numbered(first, [...before, ...line])].slice(before.length));
  };
  if (help === 3) return { ghosts: ghostsOf(left?.answer ?? []), labels: [] };
  if (tried) {
    const defence = verdict?.is === "stopped" && verdict.defence ? [verdict.defence] : [];
    const ghosts = ghostsOf(verdict?.is === "loses" ? verdict.line : defence);
    return {
      ghosts,
      marks: attempt.isWrong ? [{ point: tried, kind: "blunder", text: ["?"] }] : [],
    };
  }
  if (attempt.isOver) return {};
  const point = help === 2 && left?.answer[0];
  return {
    placing: first,
    allowed: help === 1 ? region(attempt) : [],
    marks: point ? [{ point, kind: "hint" }] : [],
  };
}

/** @type {Required<Views<Puzzles>>["situation"]} */
export function situation({ attempt }) {
  if (!attempt) return t.modes.puzzles;
  const { first } = attempt.puzzle.position;
  const isJudged = attempt.refusal !== "unsupported" && attempt.puzzle.task?.goal !== "other";
  return [
    isJudged && h("span", { class: `dot ${first}` }),
    h("b", { id: "question" }, question(attempt)),
  ];
}

/**
 * @param {Puzzles} puzzles
 * @param {Attempt} attempt
 */
function attemptView(puzzles, attempt) {
  const { study, screen } = puzzles.context;
  const { verdict, tried, isOver, left } = attempt;
  const isGood = verdict?.is === "solved" || (verdict?.is === "right" && !attempt.help);
  const next = (/** @type {string} */ label, props = {}) =>
    button(label, () => puzzles.next(), props);
  const analyse = () => study.queue.whenIdle(() => screen.attempt(() => puzzles.analyse()));
  const idle = { "aria-disabled": !left };
  const buttons = isOver
    ? [next(t.nextPuzzle, { class: "primary" }), button(t.analysePuzzle, analyse)]
    : [
        tried && verdict
          ? button(t.tryAgain, () => attempt.takeBack(), { class: "primary" })
          : button(t.hint, () => attempt.hint(), { "aria-disabled": !left || attempt.help === 2 }),
        button(t.showAnswer, () => attempt.giveUp(), idle),
        next(attempt.outcome ? t.nextPuzzle : t.skipPuzzle),
      ];
  const tone = attempt.isWrong ? "blunder" : isGood && "only";
  return [
    h("p", { id: "feedback", class: tone, role: "status" }, feedback(attempt)),
    h("div", { class: "row even" }, buttons),
  ];
}

/** @param {Puzzles} puzzles */
function waitingView({ extraction, excuse }) {
  const label = { "aria-label": t.findingPuzzles };
  return [
    h(
      "p",
      { id: "feedback", role: "status" },
      extraction ? t.findingPuzzles : (excuse?.() ?? t.loading),
    ),
    extraction &&
      h("progress", { max: extraction.total ?? 1, value: extraction.done ?? 0, ...label }),
  ];
}

/** @param {Puzzles} puzzles */
function choices(puzzles) {
  const { source, progress, context } = puzzles;
  const { entry, entries, stones } = context.study.view;
  /** @type {[Source, string][]} */
  const sources = [
    ...SHIPPED.map(
      (rule) => /** @type {[Source, string]} */ ([rule, t.shippedPuzzles(t.rules[rule])]),
    ),
    ["own", t.ownPuzzles],
    ["repeats", t.repeatPuzzles(progress.repeats.length)],
  ];
  if (source === "file" || entries > 1 || stones.length > 0) sources.push(["file", t.sources.file]);
  const grades = CHOICES.grade.map(
    (it) => /** @type {const} */ ([it, it === "any" ? t.anyGrade : t.grade(it)]),
  );
  return h(
    "div",
    { class: "row even" },
    select(t.whichPuzzles, source, sources, (source) => puzzles.setSource(source)),
    source === "file"
      ? button(t.puzzleOf(entry + 1, entries), () => context.screen.show(new GamesDialog(context)))
      : source !== "repeats" &&
          select(t.difficulty, settings.grade, grades, (it) => puzzles.setGrade(it)),
  );
}

/** What is known of the puzzle, and of the person's progress. @param {Puzzles} puzzles */
function about({ attempt, progress, list, source, isRepeat }) {
  const puzzle = attempt?.puzzle;
  const solved = list.filter((it) => progress.lastOutcome(it) === "solved").length;
  const isNew = !puzzle || attempt.outcome || !progress.lastOutcome(puzzle);
  const facts = [
    puzzle?.grade && t.grade(`${puzzle.grade}`),
    puzzle && isRepeat ? t.failedBefore : !isNew && t.solvedBefore,
    source !== "repeats" && list.length > 0 && t.solvedCount(solved, list.length),
  ];
  const isOwn = source === "own" || source === "file";
  return [
    h("p", { id: "standing", class: "quiet" }, facts.filter(Boolean).join(" · ")),
    isOwn && puzzle?.title && aside(puzzle.title),
    puzzle && !puzzle.task && aside(t.unstatedTask),
    // An author's comment may give the answer away.
    attempt?.isOver && puzzle?.comment && h("p", { class: "quiet comment" }, puzzle.comment),
  ];
}

/** @type {Views<Puzzles>["panel"]} */
export function panel(puzzles) {
  const { attempt, source, context } = puzzles;
  const { entry, entries } = context.study.view;
  const canSkip = !attempt && puzzles.excuse && source === "file" && entry + 1 < entries;
  return [
    ...(attempt ? attemptView(puzzles, attempt) : waitingView(puzzles)),
    canSkip && button(t.nextPuzzle, () => puzzles.next(), { class: "primary" }),
    choices(puzzles),
    about(puzzles),
  ];
}
