// The uses of the board.

import { Analyse } from "./analyse/controller.js";
import * as analyseViews from "./analyse/view.js";
import { Explorer } from "./book/controller.js";
import * as bookViews from "./book/view.js";
import { Play } from "./play/controller.js";
import * as playViews from "./play/view.js";
import { Puzzles } from "./puzzles/controller.js";
import * as puzzleViews from "./puzzles/view.js";
import { Review } from "./review/controller.js";
import * as reviewViews from "./review/view.js";
import { Setup } from "./setup/controller.js";
import * as setupViews from "./setup/view.js";
import { Solve } from "./solve/controller.js";
import * as solveViews from "./solve/view.js";
import { Tools } from "./tools/controller.js";
import * as toolViews from "./tools/view.js";

/** @import { Point } from "../engine/messages.js" */
/** @import { Context, Controller, Views } from "./mode.js" */

/**
 * @template {Controller} Own
 * @param {Own} controller
 * @param {Views<Own>} views
 */
const mode = (controller, views) => ({
  controller,
  overlay: (/** @type {Point | undefined} */ pointed) => views.overlay(controller, pointed),
  panel: () => views.panel(controller),
  scene: () => views.scene?.(controller),
  situation: () => views.situation?.(controller),
});

/** @param {Context} context */
export function createModes(context) {
  const puzzles = new Puzzles(context);
  const review = new Review(context, () => puzzles.extract());
  const play = new Play(context, () => {
    context.study.setMode("review");
    if (!review.isComplete) review.start();
  });
  return {
    analyse: mode(new Analyse(context), analyseViews),
    book: mode(new Explorer(context), bookViews),
    play: mode(play, playViews),
    review: mode(review, reviewViews),
    solve: mode(new Solve(context), solveViews),
    puzzles: mode(puzzles, puzzleViews),
    setup: mode(new Setup(context), setupViews),
    tools: mode(new Tools(context), toolViews),
  };
}
