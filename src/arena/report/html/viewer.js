// The board

/** Turns a place from the top into the row's number less one, and back. */
const flipRow = (index) => (summary.rows === "top" ? index : summary.size - 1 - index);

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
      svg("text", { x: 12, y: at(index) }, flipRow(index) + 1),
    );
  }
  moves.forEach(({ point }, index) => {
    const [x, y] = [at(point.charCodeAt(0) - 97), at(flipRow(point.slice(1) - 1))];
    const kind = COLOURS[index % 2] + (index === moves.length - 1 ? " latest" : "");
    const stone = svg("circle", { cx: x, cy: y, r: CELL * 0.46 });
    $("board").append(svg("g", { class: kind }, stone, svg("text", { x, y }, index + 1)));
  });
}

/** Each side's latest move, with what its engine said about it. */
function showLatestMoves(game, moves) {
  $("latest").replaceChildren(...game.engines.map((engine, colour) => {
    const index = moves.findLastIndex((_, index) => index % 2 === colour);
    const { point, time, score, message } = moves[index] ?? {};
    const spent = time === undefined ? [] : [`${(time / 1000).toFixed(0)} ms`];
    const facts = index < game.opening ? ["opening"] : spent;
    if (score) facts.push(score);
    return html("div", {},
      html("p", {}, key(engine), COLOURS[colour]),
      html("p", {}, point ? `${index + 1}. ${[point, ...facts].join(", ")}` : ""),
      html("p", { class: "quiet" }, message ?? ""));
  }));
}

/** The game on the board, with its moves. */
let shown;

/** The game on the board of `wuzi web`, at its usual address. */
function linkToBoard(at) {
  const { rule, size, rows } = summary;
  return `http://127.0.0.1:5515/#${new URLSearchParams({ rule, size, rows, moves: shown.position, at })}`;
}

function showMove(wanted) {
  const stones = Math.max(0, Math.min(wanted, shown.moves.length));
  const moves = shown.moves.slice(0, stones);
  $("slider").max = shown.moves.length;
  $("slider").value = stones;
  $("position").textContent = moves.map((move) => move.point).join("");
  $("web-board").href = linkToBoard(stones);
  showBoard(moves);
  showEvaluations(shown, stones);
  showLatestMoves(shown, moves);
}

/** Only one part is held at a time. */
let part = {};

function loadPart(number) {
  if (number === 0) return Promise.resolve(JSON.parse($("details").textContent));
  const script = html("script", { src: data.parts[number - 1] });
  document.head.append(script);
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.details);
    };
  });
}

/** The moves show at once, and what was said of them when it has been loaded. */
async function showGame(game) {
  const own = (shown = { ...game, moves: pointsOf(game).map((point) => ({ point })) });
  $("verdict").textContent = `Game ${game.number}: ${game.verdict}`;
  $("forfeit").hidden = true;
  showMove(Infinity);

  const number = Math.floor(game.index / data.games_in_part);
  if (part.number !== number) part = { number, details: loadPart(number) };
  const details = await part.details;
  if (own !== shown) return;
  $("missing").hidden = Boolean(details);
  const [infos, lastLines] = details?.[game.index % data.games_in_part] ?? [[], []];
  infos.forEach(([time, score, message, black], index) =>
    Object.assign(own.moves[index], { time, score, message, black }));
  $("last-lines").textContent = lastLines.join("\n");
  $("forfeit").hidden = lastLines.length === 0;
  showMove($("slider").valueAsNumber);
}

// The list of games

const listGames = pager($("game-pages"), 200, (page, chosen) => {
  const RESULTS = { black: "1–0", white: "0–1", draw: "½–½" };
  $("games").replaceChildren(...page.map(({ index, number, engines, outcome, marks }) => {
    const [black, white] = engines.map((engine) => names[engine]);
    const remark = marks.length ? ` (${marks.filter((mark) => mark !== "forfeit").join(", ")})` : "";
    return html("option", { value: index }, `${number}. ${black} ${RESULTS[outcome]} ${white}${remark}`);
  }));
  if (!chosen) return;
  $("games").value = chosen.index;
  showGame(chosen);
});

function showGamesOf(opening) {
  const stones = pointsOf({ position: opening }).length;
  const starts = (game) => game.position.startsWith(opening) && !/\d/.test(game.position.charAt(opening.length));
  $("filter").value = "opening";
  listGames(games.filter((game) => game.opening === stones && starts(game)));
}

function goTo(number) {
  const index = games.findIndex((game) => game.number >= number);
  $("filter").value = "";
  listGames(games, index < 0 ? games.length - 1 : index);
}

function showGames() {
  const step = (by) => () => showMove($("slider").valueAsNumber + by);
  const buttons = { first: step(-Infinity), back: step(-1), forward: step(1), last: step(Infinity) };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  for (const [id, action] of Object.entries(buttons)) $(id).onclick = action;
  document.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target === $("number")) return;
    event.preventDefault();
    buttons[keys[event.key]]();
  };
  $("slider").oninput = step(0);
  $("games").onchange = () => showGame(games[$("games").value]);
  $("filter").onchange = () => {
    const mark = $("filter").value;
    listGames(mark ? games.filter((game) => game.marks.includes(mark)) : games);
  };
  $("number").onchange = () => goTo($("number").valueAsNumber || 0);
  goTo(0);
}

