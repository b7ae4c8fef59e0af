"use strict";
// Names and messages reach the page only as text nodes, through `append` and `textContent`.

const $ = (id) => document.getElementById(id);
const { summary, limits, breaches, games } = JSON.parse($("data").textContent);
const names = summary.engines.map((engine) => engine.name);
const COLOURS = ["black", "white"];
const PALETTE = ["#2f7de1", "#e8710a", "#1e9e5a", "#c53dbb", "#d92d20", "#12a5b8", "#9a7b13"];
const hue = (engine) => PALETTE[engine % PALETTE.length];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const key = (engine) => html("span", { class: "key", style: `color:${hue(engine)}` }, names[engine]);

// Standings

const signed = (number) => (Math.round(number) < 0 ? "−" : "+") + Math.abs(Math.round(number));
const score = (rating) => `+${rating.wins} −${rating.losses} =${rating.draws}`;

function elo({ elo, elo_low: low, elo_high: high }) {
  if (elo === null) return "–";
  if (low === null && high === null) return signed(elo);
  const [from, to] = [low === null ? "−∞" : signed(low), high === null ? "+∞" : signed(high)];
  return `${signed(elo)} (${from} to ${to})`;
}

function showTable(id, heading, rows) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  $(id).append(row("th", heading), ...rows.map((cells) => row("td", cells)));
}

function showStandings() {
  const ranked = [...summary.engines.entries()].sort(([, a], [, b]) => share(b) - share(a));
  const heading =
    ["Engine", "Score", "Points", "Elo (95%)", "Limits", "ms a move", "Memory", "Forfeits"];
  showTable("standings", heading, ranked.map(([index, engine]) => [
    key(index),
    score(engine),
    `${(100 * share(engine)).toFixed(1)}%`,
    elo(engine),
    limits[index],
    engine.mean_move_ms?.toFixed(1) ?? "–",
    engine.peak_memory ? `${(engine.peak_memory / 2 ** 20).toFixed(1)} MiB` : "–",
    Object.entries(engine.forfeits).map(([cause, count]) => `${count} ${cause}`).join(", ") || "–",
  ]));
  if (names.length > 2) {
    const row = (pairing) => [pairing.engine, pairing.opponent, score(pairing), elo(pairing)];
    showTable("pairings", ["Engine", "Opponent", "Score", "Elo (95%)"], summary.pairings.map(row));
  }
}

function share({ wins, losses, draws }) {
  return (wins + draws / 2) / (wins + losses + draws || 1);
}

function showNotes() {
  const note = (text) => $("notes").append(html("li", {}, text));
  if (summary.sprt) {
    const { elo0, elo1, llr, lower, upper, accepted } = summary.sprt;
    const range = `${llr.toFixed(2)} (${lower.toFixed(2)} to ${upper.toFixed(2)})`;
    const verdict = accepted ? `${accepted} accepted` : "undecided";
    note(`SPRT of ${elo0} against ${elo1} Elo: LLR ${range}, ${verdict}`);
  }
  if (summary.distinct_games < summary.games) {
    note(`Only ${summary.distinct_games} of the games differ. Intervals and the SPRT count each pair once`);
  }
  if (summary.excused) note(`Excused forfeits, left out of the score: ${summary.excused}`);
  for (const { name, unwon, digests } of summary.engines) {
    if (unwon.length) note(`${name} announced a win and did not win in games ${unwon.join(", ")}`);
    const builds = Object.keys(digests).length;
    if (builds > 1) note(`${name} played as ${builds} different builds of its program`);
  }
  for (const [name, line, count, managers] of breaches) {
    note(`${name} would upset ${managers} (${count}×), ${line}`);
  }
}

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
  const colour = COLOURS[game.sides.findIndex((side) => side.engine === engine)];
  if (!colour || game.excused || game.outcome === "draw") return 0;
  return game.outcome === colour ? 1 : -1;
}

function showScore() {
  const engines = names.length > 2 ? [...names.keys()] : [0];
  let reach = 1;
  const lines = engines.map((engine) => {
    let lead = 0;
    const points = games.map((game, index) => {
      lead += gain(game, engine);
      reach = Math.max(reach, Math.abs(lead));
      return [index + 1, lead];
    });
    return { engine, points: [[0, 0], ...points] };
  });
  $("score").setAttribute("viewBox", `0 0 ${Math.max($("score").clientWidth, 300)} 200`);
  plot($("score"), lines, games.length, reach, [`+${reach}`, "0", `−${reach}`]);
  $("score-legend").append(...engines.map(key));
}

/** Engines differ in scale, so estimates are squeezed between the proved loss and win. */
function height(evaluation) {
  if (evaluation.includes("M")) return evaluation.startsWith("+") ? 1 : -1;
  return 0.9 * Math.tanh(Number(evaluation) / 600);
}

function showEvaluations(game, stones) {
  const lines = game.sides.map(({ engine }, colour) => ({
    engine,
    points: game.moves.flatMap((move, index) =>
      index % 2 === colour && move.eval ? [[index + 1, height(move.eval) * (colour ? -1 : 1)]] : []),
  }));
  const x = plot($("evals"), lines, game.moves.length, 1, ["black", "even", "white"]);
  $("evals").append(svg("line", { class: "cursor", x1: x(stones), x2: x(stones), y1: 4, y2: 152 }));
  $("evals").onclick = (event) => {
    const click = new DOMPoint(event.clientX, event.clientY);
    const across = click.matrixTransform($("evals").getScreenCTM().inverse()).x;
    showMove(Math.round((across - x(0)) / (x(1) - x(0))));
  };
  $("eval-legend").replaceChildren(...game.sides.map((side) => key(side.engine)));
}

// The board

function showBoard(moves) {
  const CELL = 32;
  const at = (index) => CELL * (index + 1.2);
  const [near, far] = [at(0), at(summary.size - 1)];
  $("board").setAttribute("viewBox", `0 0 ${far + CELL * 0.8} ${far + CELL * 0.8}`);
  $("board").replaceChildren();
  for (let index = 0; index < summary.size; index++) {
    $("board").append(
      svg("line", { x1: near, x2: far, y1: at(index), y2: at(index) }),
      svg("line", { y1: near, y2: far, x1: at(index), x2: at(index) }),
      svg("text", { x: at(index), y: 12 }, String.fromCharCode(97 + index)),
      svg("text", { x: 12, y: at(index) }, index + 1),
    );
  }
  moves.forEach(({ point }, index) => {
    const [x, y] = [at(point.charCodeAt(0) - 97), at(point.slice(1) - 1)];
    const kind = COLOURS[index % 2] + (index === moves.length - 1 ? " latest" : "");
    const stone = svg("circle", { cx: x, cy: y, r: CELL * 0.46 });
    $("board").append(svg("g", { class: kind }, stone, svg("text", { x, y }, index + 1)));
  });
}

/** Each side's latest move, with what its engine said about it. */
function showThoughts(game, moves) {
  $("thoughts").replaceChildren(...game.sides.map(({ engine }, colour) => {
    const index = moves.findLastIndex((_, index) => index % 2 === colour);
    const { point, time, eval: evaluation, message } = moves[index] ?? {};
    const facts = index < game.opening ? ["opening"] : [`${(time / 1000).toFixed(0)} ms`];
    if (evaluation) facts.unshift(`eval ${evaluation}`);
    return html("div", {},
      html("p", {}, key(engine), COLOURS[colour]),
      html("p", {}, point ? `${index + 1}. ${point}: ${facts.join(", ")}` : ""),
      html("p", { class: "quiet" }, message ?? ""));
  }));
}

function showMove(wanted) {
  const game = games[$("games").selectedIndex];
  const stones = Math.max(0, Math.min(wanted, game.moves.length));
  const moves = game.moves.slice(0, stones);
  $("slider").max = game.moves.length;
  $("slider").value = stones;
  $("verdict").textContent = `Game ${game.number}: ${game.verdict}`;
  $("position").textContent = moves.map((move) => move.point).join("");
  showBoard(moves);
  showEvaluations(game, stones);
  showThoughts(game, moves);
}

function showGames() {
  const RESULTS = { black: "1–0", white: "0–1", draw: "½–½" };
  for (const { number, sides, outcome, forfeit } of games) {
    const [black, white] = sides.map((side) => names[side.engine]);
    const cause = forfeit ? ` (${forfeit.cause})` : "";
    $("games").append(html("option", {}, `${number}. ${black} ${RESULTS[outcome]} ${white}${cause}`));
  }
  const step = (by) => () => showMove($("slider").valueAsNumber + by);
  const buttons = { first: step(-Infinity), back: step(-1), forward: step(1), last: step(Infinity) };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  for (const [id, action] of Object.entries(buttons)) $(id).onclick = action;
  document.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons[keys[event.key]]();
  };
  $("slider").oninput = step(0);
  $("games").onchange = buttons.last;
  $("games").selectedIndex = 0;
  buttons.last();
}

document.title = $("title").textContent = names.join(" vs ");
$("subtitle").textContent =
  `${summary.games} of ${summary.planned} games, ${summary.rule} on ${summary.size}×${summary.size}`;
showStandings();
showNotes();
showScore();
if (games.length) showGames();
else $("viewer").replaceWith("No game has been finished.");
