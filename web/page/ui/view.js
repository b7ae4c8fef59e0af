// The page is described afresh after every change, and the document is patched to match. A string
// only ever becomes a text node or an attribute, so nothing from a record can become markup.

/**
 * @typedef {{ tag: string, props: Record<string, unknown>, children: (View | string)[] }} View
 * @typedef {View | string | number | false | null | undefined} Item
 * @typedef {Item | (Item | Item[])[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * An element. It is replaced, and not patched, when its `key` changes.
 * @param {string} tag
 * @param {Record<string, unknown>} props
 * @param {Child[]} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  // What is absent keeps its place, so that its neighbours keep their elements and their focus.
  const keep = (/** @type {Item} */ item) => (typeof item === "number" ? `${item}` : item || "");
  return { tag, props, children: children.flat(2).map(keep) };
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
export function patch(parent, views) {
  views.forEach((view, index) => {
    const old = parent.childNodes[index];
    const node = typeof view === "string" ? text(old, view) : element(parent, old, view);
    if (!old) parent.append(node);
    else if (old !== node) old.replaceWith(node);
  });
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/**
 * @param {Node | undefined} old
 * @param {string} data
 */
function text(old, data) {
  if (!(old instanceof Text)) return new Text(data);
  if (old.data !== data) old.data = data;
  return old;
}

/**
 * @param {Element} parent
 * @param {Node | undefined} old
 * @param {View} view
 */
function element(parent, old, view) {
  const last = old && shown.get(old);
  if (old && last === view) return old;
  const isSame =
    old instanceof Element && last?.tag === view.tag && last.props.key === view.props.key;
  const space = view.tag === "svg" ? SVG : parent.namespaceURI;
  const node = isSame ? old : document.createElementNS(space, view.tag);
  const before = isSame ? last.props : {};
  patch(node, view.children);
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (
      name.startsWith("on") ||
      name === "value" ||
      name === "checked" ||
      name === "defaultValue"
    ) {
      if (Reflect.get(node, name) !== value) Reflect.set(node, name, value ?? null);
    } else if (value !== before[name] && name !== "key") {
      const isAbsent = value === undefined || (value === false && !name.startsWith("aria-"));
      if (isAbsent) node.removeAttribute(name);
      else node.setAttribute(name, String(value));
    }
  }
  shown.set(node, view);
  return node;
}
