// Tables

const signed = (number) => (Math.round(number) < 0 ? "−" : "+") + Math.abs(Math.round(number));
const score = (rating) => `+${rating.wins} −${rating.losses} =${rating.draws}`;
const ranking = summary.ratings.map((rating) => names.indexOf(rating.name));

function elo({ elo, elo_low: low, elo_high: high }) {
  if (elo === null) return "–";
  if (low === null && high === null) return signed(elo);
  const [from, to] = [low === null ? "−∞" : signed(low), high === null ? "+∞" : signed(high)];
  return `${signed(elo)} (${from} to ${to})`;
}

function showTable(id, heading, rows) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  $(id).replaceChildren(row("th", heading), ...rows.map((cells) => row("td", cells)));
}

function showStandings() {
  const ranked = ranking.map((index) => [index, summary.engines[index]]);
  const heading =
    ["Engine", "Score", "Points", "Elo (95%)", "As black", "As white", "Limits", "ms a move", "Memory", "Forfeits"];
  showTable("standings", heading, ranked.map(([index, engine]) => [
    key(index),
    score(engine),
    `${(100 * share(engine)).toFixed(1)}%`,
    elo(engine),
    score(engine.as_black),
    score(engine.as_white),
    limits[index],
    engine.mean_move_ms?.toFixed(1) ?? "–",
    engine.peak_memory ? `${(engine.peak_memory / 2 ** 20).toFixed(1)} MiB` : "–",
    Object.entries(engine.forfeits).map(([cause, count]) => `${count} ${cause}`).join(", ") || "–",
  ]));
  if (names.length > 2) showCrossTable();
}

function showCrossTable() {
  const cells = names.map(() => names.map(() => "–"));
  for (const pairing of summary.pairings) {
    const { engine, opponent, wins, losses, draws, elo: lead, elo_low, elo_high } = pairing;
    const minus = (value) => (value === null ? null : -value);
    const reverse =
      { wins: losses, losses: wins, draws, elo: minus(lead), elo_low: minus(elo_high), elo_high: minus(elo_low) };
    const cell = (it) => html("span", {}, score(it), html("br", {}), html("small", { class: "quiet" }, elo(it)));
    const [one, other] = [engine, opponent].map((name) => names.indexOf(name));
    [cells[one][other], cells[other][one]] = [cell(pairing), cell(reverse)];
  }
  showTable("cross", ["Engine", "Rating (95%)", ...ranking.map(key)], ranking.map((engine, rank) =>
    [key(engine), elo(summary.ratings[rank]), ...ranking.map((other) => cells[engine][other])]));
}

function share({ wins, losses, draws }) {
  return (wins + draws / 2) / (wins + losses + draws || 1);
}

function showNotes() {
  const note = (text) => $("notes").append(html("li", {}, text));
  const { black, white, draws } = summary.colours;
  note(`Black won ${black} games, white won ${white}, and ${draws} were drawn`);
  if (summary.adjudicated) note(`${summary.adjudicated} of the games were adjudicated`);
  if (summary.sprt) {
    const { elo0, elo1, llr, lower, upper, accepted } = summary.sprt;
    const range = `${llr.toFixed(2)} (${lower.toFixed(2)} to ${upper.toFixed(2)})`;
    const verdict = accepted ? `${accepted} accepted` : "undecided";
    note(`SPRT of ${elo0} against ${elo1} Elo: LLR ${range}, ${verdict}`);
  }
  if (summary.distinct_games < summary.games) {
    note(`Only ${summary.distinct_games} of the games differ. Elo and the SPRT count a repeated pair once`);
  }
  if (summary.excused) note(`Excused forfeits, left out of the score: ${summary.excused}`);
  for (const { name, unwon, digests } of summary.engines) {
    if (unwon.length) note(`${name} announced a win and did not win in ${unwon.length} of the games`);
    const builds = Object.keys(digests).length;
    if (builds > 1) note(`${name} played as ${builds} different builds of its program`);
  }
  const item = ([name, line, count, managers]) =>
    html("li", {}, `${name} would upset ${managers} (${count}×), ${line}`);
  pager($("breach-pages"), 20, (page) => $("breaches").replaceChildren(...page.map(item)))(breaches);
}

function showOpenings() {
  const row = ({ opening, black, white, draws, decided }) => {
    const link = html("a", { href: "#viewer" }, opening || "The empty board");
    link.onclick = () => showGamesOf(opening);
    return [link, black, white, draws, decided ? `for ${decided}` : ""];
  };
  const heading = ["Opening", "Black won", "White won", "Drawn", "Decided"];
  const list = pager($("opening-pages"), 10, (page) => showTable("openings", heading, page.map(row)));
  const played = ({ black, white, draws }) => black + white + draws;
  const decided = summary.openings.filter((it) => it.decided).sort((a, b) => played(b) - played(a));
  $("decided-count").textContent = `${decided.length} of ${summary.openings.length}`;
  $("decided").onchange = () => list($("decided").checked ? decided : summary.openings);
  $("decided").onchange();
}

