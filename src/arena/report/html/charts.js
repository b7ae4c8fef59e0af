// Charts

/** Draws lines of [x, y] points over 0..last and -reach..reach, and returns the x scale. */
function plot(chart, lines, last, reach, labels) {
  const { width, height } = chart.viewBox.baseVal;
  const [left, right, top, bottom] = [40, width - 10, 10, height - 24];
  const x = (value) => left + ((right - left) * value) / Math.max(last, 1);
  const y = (value) => top + ((bottom - top) * (reach - value)) / (2 * reach);
  chart.replaceChildren();
  [reach, 0, -reach].forEach((level, index) => chart.append(
    svg("line", { class: "axis", x1: left, x2: right, y1: y(level), y2: y(level) }),
    svg("text", { x: left - 6, y: y(level), "text-anchor": "end" }, labels[index]),
  ));
  for (const value of new Set([0, Math.round(last / 2), last])) {
    const anchor = value === last ? "end" : "middle";
    chart.append(svg("text", { x: x(value), y: height - 8, "text-anchor": anchor }, value));
  }
  for (const { engine, points } of lines) {
    const path = points.map(([across, up]) => `${x(across)},${y(up)}`).join(" ");
    chart.append(svg("polyline", { points: path, stroke: hue(engine) }));
  }
  return x;
}

function gain(game, engine) {
  const colour = COLOURS[game.engines.indexOf(engine)];
  if (!colour || game.marks.includes("excused") || game.outcome === "draw") return 0;
  return game.outcome === colour ? 1 : -1;
}

function showScore() {
  const engines = names.length > 2 ? [...names.keys()] : [0];
  const stride = Math.ceil(games.length / 1000);
  let reach = 1;
  const lines = engines.map((engine) => {
    let lead = 0;
    const points = [[0, 0]];
    games.forEach((game, index) => {
      lead += gain(game, engine);
      reach = Math.max(reach, Math.abs(lead));
      if (index % stride === 0 || index === games.length - 1) points.push([index + 1, lead]);
    });
    return { engine, points };
  });
  $("score").setAttribute("viewBox", `0 0 ${Math.max($("score").clientWidth, 300)} 200`);
  plot($("score"), lines, games.length, reach, [`+${reach}`, "0", `−${reach}`]);
  $("score-legend").append(...engines.map(key));
}

function showEvaluations(game, stones) {
  const lines = game.engines.map((engine, colour) => ({
    engine,
    points: game.moves.flatMap((move, index) =>
      index % 2 === colour && move.score ? [[index + 1, move.black / 50 - 1]] : []),
  }));
  const x = plot($("evals"), lines, game.moves.length, 1, ["black", "even", "white"]);
  $("evals").append(svg("line", { class: "cursor", x1: x(stones), x2: x(stones), y1: 4, y2: 152 }));
  $("evals").onclick = (event) => {
    const click = new DOMPoint(event.clientX, event.clientY);
    const across = click.matrixTransform($("evals").getScreenCTM().inverse()).x;
    showMove(Math.round((across - x(0)) / (x(1) - x(0))));
  };
  $("eval-legend").replaceChildren(...game.engines.map(key));
}

