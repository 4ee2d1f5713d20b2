// Records what is drawn on 2D canvases as boxes. Drawing itself is slow, and mostly left out.
import { CLEAR, average, colourNamed, colourOf, faded } from './colours.mjs';
/** @import { Box, Colour } from '../sight/paint.mjs' */

/** @typedef {Box & {colour: Colour, text?: string}} Mark */
/** @typedef {CanvasRenderingContext2D} Context */

/** A page that never clears its canvas keeps only its latest marks. */
const MOST_MARKS = 6000;

/** @type {WeakMap<object, Mark[]>} */
const marksByCanvas = new WeakMap();
/**
 * The outlines of a context's current path, or of a Path2D: x and y by turns.
 * @type {WeakMap<object, number[][]>}
 */
const outlinesByPath = new WeakMap();
/** @type {WeakMap<object, Colour[]>} */
const stopsByGradient = new WeakMap();
let checksum = 0;

/** @param {object} canvas */
export const marksOn = (canvas) => marksByCanvas.get(canvas) ?? [];

/** A number that stands for all that was drawn since the last call. */
export function takeChecksum() {
  const taken = checksum;
  checksum = 0;
  return taken;
}

/** @type {(x: number, y: number, w: number, h: number) => number[]} */
const corners = (x, y, w, h) => [x, y, x + w, y + h];

/** The box on the canvas around some points. @type {(context: Context, points: number[]) => Box} */
function boxAround(context, points) {
  const { a, b, c, d, e, f } = context.getTransform();
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i += 2) {
    const x = a * points[i] + c * points[i + 1] + e;
    const y = b * points[i] + d * points[i + 1] + f;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** @type {(context: Context, box: Box) => void} */
function erase({ canvas }, { x, y, w, h }) {
  const isAll = x <= 1 && y <= 1 && x + w >= canvas.width - 1 && y + h >= canvas.height - 1;
  marksByCanvas.set(
    canvas,
    isAll
      ? []
      : marksOn(canvas).filter(
          (mark) =>
            mark.x < x - 1 ||
            mark.y < y - 1 ||
            mark.x + mark.w > x + w + 1 ||
            mark.y + mark.h > y + h + 1,
        ),
  );
}

/**
 * A large fill that is opaque, or that is laid again, begins a new frame.
 * @type {(mark: Mark, canvas: HTMLCanvasElement) => boolean}
 */
function isBackdrop({ w, h, colour }, canvas) {
  if (colour[3] < 100 || w * h < (canvas.width * canvas.height) / 4) return false;
  return (
    colour[3] === 255 ||
    marksOn(canvas).some(
      (old) => old.w === w && old.h === h && String(old.colour) === String(colour),
    )
  );
}

/** @type {(context: Context, points: number[], colour: Colour, text?: string) => void} */
function record(context, points, colour, text) {
  const { x, y, w, h } = boxAround(context, points);
  if (!Number.isFinite(w + h)) return;
  const mark = { x, y, w, h, colour: faded(colour, context.globalAlpha), text };
  if (!text && isBackdrop(mark, context.canvas)) erase(context, mark);
  const marks = marksOn(context.canvas);
  if (marks.push(mark) > MOST_MARKS) marks.splice(0, MOST_MARKS / 2);
  marksByCanvas.set(context.canvas, marks);
  checksum += x + 3 * y + 5 * w + mark.colour[0] + mark.colour[3] + (parseFloat(text ?? '') || 0);
}

/** @type {(context: Context) => Colour} */
const fillOf = ({ fillStyle }) =>
  typeof fillStyle === 'string'
    ? colourOf(fillStyle)
    : average(stopsByGradient.get(fillStyle) ?? [colourNamed('pattern')]);

/** @type {(context: Context, path: unknown, colour: Colour) => void} */
function recordPath(context, path, colour) {
  for (const outline of outlinesByPath.get(path instanceof Path2D ? path : context) ?? []) {
    if (outline.length > 2) record(context, outline, colour);
  }
}

/** @type {(context: Context, image: HTMLImageElement, ...numbers: number[]) => void} */
function recordImage(context, image, ...numbers) {
  const [sx, sy, sw, sh] = numbers.length === 8 ? numbers : [0, 0, image.width, image.height];
  const [x, y, w = sw, h = sh] = numbers.length === 8 ? numbers.slice(4) : numbers;
  if (!marksByCanvas.has(image)) {
    record(context, corners(x, y, w, h), colourNamed(`${image.src} ${sx} ${sy}`));
    return;
  }
  for (const mark of [...marksOn(image)]) {
    const [across, down] = [(mark.x + mark.w / 2 - sx) / sw, (mark.y + mark.h / 2 - sy) / sh];
    if (across < 0 || across > 1 || down < 0 || down > 1) continue;
    const [width, height] = [(mark.w * w) / sw, (mark.h * h) / sh];
    const place = corners(x + across * w - width / 2, y + down * h - height / 2, width, height);
    record(context, place, mark.colour, mark.text);
  }
}

/** @type {(context: Context, text: unknown, x: number, y: number) => void} */
function recordText(context, text, x, y) {
  const size = Number(/([\d.]+)px/.exec(context.font)?.[1] ?? 10);
  const width = (String(text).length * size) / 2;
  const before = { center: 0.5, right: 1, end: 1, left: 0, start: 0 }[context.textAlign];
  const above = { top: 0, hanging: 0, middle: 0.5 }[String(context.textBaseline)] ?? 0.8;
  const place = corners(x - before * width, y - above * size, width, size);
  record(context, place, fillOf(context), String(text));
}

/** @type {(path: object, points: number[]) => void} */
function beginOutline(path, points) {
  if (!outlinesByPath.has(path)) outlinesByPath.set(path, []);
  outlinesByPath.get(path)?.push(points);
}

/** @type {(path: object, ...points: number[]) => void} */
function extendOutline(path, ...points) {
  const outline = outlinesByPath.get(path)?.at(-1);
  if (outline) outline.push(...points);
  else beginOutline(path, points);
}

/** @typedef {Record<string, (self: any, ...rest: any[]) => void>} Recorders */

/** @type {Recorders} */
const PATH_RECORDERS = {
  moveTo: (path, x, y) => beginOutline(path, [x, y]),
  rect: (path, x, y, w, h) => beginOutline(path, corners(x, y, w, h)),
  roundRect: (path, x, y, w, h) => beginOutline(path, corners(x, y, w, h)),
  lineTo: extendOutline,
  quadraticCurveTo: extendOutline,
  bezierCurveTo: extendOutline,
  arcTo: (path, x, y) => extendOutline(path, x, y),
  arc: (path, x, y, radius) => extendOutline(path, x - radius, y - radius, x + radius, y + radius),
};

/** @type {Recorders} */
const DRAWING_RECORDERS = {
  clearRect: (context, x, y, w, h) => erase(context, boxAround(context, corners(x, y, w, h))),
  fillRect: (context, x, y, w, h) => record(context, corners(x, y, w, h), fillOf(context)),
  strokeRect: (context, x, y, w, h) => record(context, corners(x, y, w, h), CLEAR),
  fill: (context, path) => recordPath(context, path, fillOf(context)),
  stroke: (context, path) => recordPath(context, path, CLEAR),
  drawImage: recordImage,
  fillText: recordText,
  strokeText: () => {},
};

/** @type {(prototype: any, recorders: Recorders, passesOn: boolean) => void} */
function intercept(prototype, recorders, passesOn) {
  for (const [name, recorder] of Object.entries(recorders)) {
    const original = prototype[name];
    prototype[name] = function (/** @type {unknown[]} */ ...rest) {
      if (passesOn) original.apply(this, rest);
      recorder(this, ...rest);
    };
  }
}

/** @param {boolean} draws Whether anyone will look at the pixels. */
export function installCanvasRecorder(draws) {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    intercept(prototype, { beginPath: (context) => outlinesByPath.delete(context) }, true);
    intercept(prototype, PATH_RECORDERS, true);
    intercept(prototype, DRAWING_RECORDERS, draws);
  }
  intercept(Path2D.prototype, PATH_RECORDERS, true);
  intercept(
    CanvasGradient.prototype,
    {
      addColorStop: (gradient, _, css) =>
        stopsByGradient.set(gradient, [...(stopsByGradient.get(gradient) ?? []), colourOf(css)]),
    },
    true,
  );
  for (const side of ['width', 'height']) {
    const original = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      set(length) {
        marksByCanvas.delete(this);
        original?.set?.call(this, length);
      },
    });
  }
}
