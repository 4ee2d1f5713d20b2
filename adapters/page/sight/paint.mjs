// What a look at the page gives, and the geometry and colours that all readers of it share.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {number[]} Colour Red, green, blue and alpha, 0 to 255, with alpha multiplied in. */
/** @typedef {Box & {colour: Colour, group: number}} Paint Only one group's paints form a piece. */
/** @typedef {Box & {text: string, name: string}} Text The name is of ids and classes. */
/**
 * @typedef {object} Scene
 * @property {Paint[]} paints From the bottom.
 * @property {Text[]} texts
 * @property {Record<string, Text[]>} selected What each hint's selector matches.
 * @property {string[]} errors The stacks of uncaught errors.
 * @property {string[]} dialogs
 * @property {boolean} hasLeft Whether the page tried to navigate.
 */

/** @type {(box: Box) => Point} */
export const centreOf = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

/** @type {(box: Box, point: Point) => boolean} */
export const contains = (box, { x, y }) =>
  x >= box.x && y >= box.y && x <= box.x + box.w && y <= box.y + box.h;

/** @type {(box: Box, margin: number) => Box} */
export const grown = ({ x, y, w, h }, margin) => ({
  x: x - margin,
  y: y - margin,
  w: w + 2 * margin,
  h: h + 2 * margin,
});

/** @type {(boxes: Box[]) => Box} */
export function boxAround(boxes) {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const w = Math.max(...boxes.map((box) => box.x + box.w)) - x;
  const h = Math.max(...boxes.map((box) => box.y + box.h)) - y;
  return { x, y, w, h };
}

/** @param {Box} box */
export const isSquare = ({ w, h }) => Math.abs(w - h) <= 0.22 * Math.max(w, h);

/** The colour that paints give, laid one over another. @type {(paints: Paint[]) => Colour} */
export const blend = (paints) =>
  paints.reduce(
    (under, { colour }) => under.map((part, i) => colour[i] + part * (1 - colour[3] / 255)),
    [0, 0, 0, 0],
  );

/** @type {(a: Colour, b: Colour) => number} */
export const difference = (a, b) => Math.max(...a.map((part, i) => Math.abs(part - b[i])));

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * The middles of the runs of nearly equal values, in order.
 * @type {(values: number[], tolerance: number) => number[]}
 */
export function distinct(values, tolerance) {
  const sorted = [...values].sort((a, b) => a - b);
  return connected(sorted, (a, b) => Math.abs(a - b) <= tolerance).map(median);
}

/** @type {<T>(items: T[], areLinked: (a: T, b: T) => boolean) => T[][]} */
export function connected(items, areLinked) {
  const groups = [];
  for (let rest = [...items]; rest.length > 0;) {
    const group = rest.splice(0, 1);
    for (const member of group) {
      rest = rest.filter((other) => !(areLinked(member, other) && group.push(other)));
    }
    groups.push(group);
  }
  return groups;
}
