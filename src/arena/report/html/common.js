"use strict";
// Names and messages reach the page only as text nodes, through `append` and `textContent`.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const { summary, limits, breaches } = data;
const games = data.games.map(([number, engines, outcome, opening, position, verdict, marks], index) =>
  ({ index, number, engines, outcome, opening, position, verdict, marks }));
const pointsOf = (game) => game.position.match(/[a-z]\d+/g) ?? [];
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

/** Shows a long list a page at a time. Returns a function that takes the items, and one to turn to. */
function pager(place, size, show) {
  let [items, start] = [[], 0];
  const label = html("span", { class: "quiet" });
  const [back, next] = ["Earlier", "Later"].map((text) => html("button", {}, text));
  function turnTo(index) {
    start = index - (index % size);
    const end = Math.min(start + size, items.length);
    label.textContent = `${start + 1}–${end} of ${items.length}`;
    [back.disabled, next.disabled] = [start === 0, end === items.length];
    place.hidden = items.length <= size;
    show(items.slice(start, end), items[index]);
  }
  back.onclick = () => turnTo(start - size);
  next.onclick = () => turnTo(start + size);
  place.append(back, " ", next, " ", label);
  return (list, index = 0) => {
    items = list;
    turnTo(index);
  };
}

