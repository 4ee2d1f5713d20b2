// What the page shows, as one list of painted boxes and one of texts, from DOM and canvas alike.
import { marksOn } from './canvas.mjs';
import { CLEAR, backgroundOf, colourNamed, colourOf, faded } from './colours.mjs';
/** @import { Box, Colour, Paint, Text } from '../sight/paint.mjs' */

/** @typedef {{paints: Paint[], texts: Text[], groups: Map<Element, number>}} Sheet */

/** @type {(element: Element) => Box} */
export function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, w: width, h: height };
}

/** @type {(box: Box, clip: Box) => boolean} */
const isCentredIn = ({ x, y, w, h }, clip) =>
  Math.abs(x + w / 2 - clip.x - clip.w / 2) < clip.w / 2 &&
  Math.abs(y + h / 2 - clip.y - clip.h / 2) < clip.h / 2;

/**
 * The ids and classes of an element and its nearest ancestors, innermost first.
 * @type {(element: Element | null, depth?: number) => string}
 */
function nameOf(element, depth = 3) {
  if (!element || element === document.body || depth === 0) return '';
  const own = element.id || element.classList[0] || element.localName;
  return `${own} ${nameOf(element.parentElement, depth - 1)}`.trim();
}

/** @type {(sheet: Sheet, element: Element) => number} */
function groupNumber({ groups }, element) {
  if (!groups.has(element)) groups.set(element, groups.size);
  return groups.get(element) ?? 0;
}

/** @type {(sheet: Sheet, canvas: HTMLCanvasElement, box: Box, opacity: number) => void} */
function addCanvas(sheet, canvas, box, opacity) {
  const style = getComputedStyle(canvas);
  const zoom = box.w / canvas.offsetWidth;
  const insetX = zoom * (canvas.clientLeft + parseFloat(style.paddingLeft));
  const insetY = zoom * (canvas.clientTop + parseFloat(style.paddingTop));
  const scaleX = (box.w - 2 * insetX) / canvas.width;
  const scaleY = (box.h - 2 * insetY) / canvas.height;
  const group = groupNumber(sheet, canvas);
  for (const mark of marksOn(canvas)) {
    const place = {
      x: box.x + insetX + mark.x * scaleX,
      y: box.y + insetY + mark.y * scaleY,
      w: mark.w * scaleX,
      h: mark.h * scaleY,
    };
    if (!isCentredIn(place, box)) continue;
    const colour = faded(mark.colour, opacity);
    if (mark.text === undefined) sheet.paints.push({ ...place, colour, group });
    else if (colour[3] > 25) sheet.texts.push({ ...place, text: mark.text, name: 'canvas' });
  }
}

/** @type {(element: Element, style: CSSStyleDeclaration, box: Box) => Colour[]} */
function layersOf(element, style, box) {
  if (element instanceof HTMLImageElement) return [colourNamed(element.src)];
  if (element instanceof SVGRectElement && style.fill !== 'none') {
    return [style.fill.startsWith('url') ? colourNamed(style.fill) : colourOf(style.fill)];
  }
  const layers = backgroundOf(style);
  if (element.firstElementChild || Math.abs(box.w - box.h) > 2) return layers;
  for (const pseudo of ['::before', '::after']) {
    const extra = getComputedStyle(element, pseudo);
    const isLarge = () => Math.min(parseFloat(extra.width), parseFloat(extra.height)) > 0.6 * box.w;
    if (extra.content !== 'none' && isLarge()) {
      layers.push(...backgroundOf(extra).map((colour) => faded(colour, Number(extra.opacity))));
    }
  }
  return layers;
}

/**
 * The lines of a grid that is only a repeated background.
 * @type {(element: Element, box: Box) => Box[]}
 */
function backgroundGrid(element, box) {
  const { clientWidth: w, clientHeight: h } = element;
  const [x, y] = [box.x + element.clientLeft, box.y + element.clientTop];
  return [null, '::before', '::after'].flatMap((pseudo) => {
    const tile = /^([\d.]+)(px|%) \1\2/.exec(getComputedStyle(element, pseudo).backgroundSize);
    const count = tile ? Math.round((tile[2] === '%' ? 100 : w) / Number(tile[1])) : 0;
    return Array.from({ length: count <= 16 ? count : 0 }, (_, i) => [
      { x: x + (i * w) / count, y, w: 0, h },
      { x, y: y + (i * h) / count, w, h: 0 },
    ]).flat();
  });
}

/**
 * @param {Sheet} sheet
 * @param {Element} element
 * @param {{opacity: number, clip: Box, ancestors: {element: Element, box: Box}[]}} outer
 */
function addElement(sheet, element, outer) {
  const style = getComputedStyle(element);
  const opacity = element.parentElement ? outer.opacity * Number(style.opacity) : outer.opacity;
  if (opacity < 0.03 || style.display === 'none') return;
  const box = boxOf(element);
  const clip = style.position === 'fixed' ? wholePage() : outer.clip;
  if (box.w > 0 && box.h > 0 && style.visibility === 'visible' && isCentredIn(box, clip)) {
    // The cells of one piece share the nearest ancestor that is more than a row.
    const holder = outer.ancestors.find((ancestor) => ancestor.box.h > 1.5 * box.h);
    const group = groupNumber(sheet, holder?.element ?? document.documentElement);
    const layers = layersOf(element, style, box).filter((colour) => colour[3] > 0);
    const text = [...element.childNodes]
      .filter((node) => node instanceof Text)
      .map((node) => node.textContent)
      .join('')
      .trim();
    // A row of square buttons would pass for a piece.
    const isButton = text !== '' && element instanceof HTMLButtonElement;
    for (const colour of layers.length > 0 && !isButton ? layers : [CLEAR]) {
      sheet.paints.push({ ...box, colour: faded(colour, opacity), group });
    }
    const lines = box.w > 150 && Math.abs(box.w - box.h) < 2 ? backgroundGrid(element, box) : [];
    sheet.paints.push(...lines.map((line) => ({ ...line, colour: CLEAR, group })));
    if (element instanceof HTMLCanvasElement) addCanvas(sheet, element, box, opacity);
    if (text) sheet.texts.push({ ...box, text: text.slice(0, 200), name: nameOf(element) });
  }
  const children = (element.shadowRoot ?? element).children;
  if (children.length === 0) return;
  const clips = element !== document.body && element.parentElement && style.overflow === 'hidden';
  const inner = {
    opacity,
    clip: clips ? box : clip,
    ancestors: [{ element, box }, ...outer.ancestors],
  };
  for (const child of children) addElement(sheet, child, inner);
}

/** @returns {Box} */
const wholePage = () => ({ x: 0, y: 0, w: innerWidth, h: innerHeight });

export function describePage() {
  /** @type {Sheet} */
  const sheet = { paints: [], texts: [], groups: new Map() };
  addElement(sheet, document.documentElement, { opacity: 1, clip: wholePage(), ancestors: [] });
  return { paints: sheet.paints, texts: sheet.texts };
}

/** @type {(element: Element) => Text} */
const describeElement = (element) => ({
  ...boxOf(element),
  name: nameOf(element, 1),
  text: [
    element.textContent,
    ...['value', 'aria-label', 'title', 'alt', 'onclick'].map((attribute) =>
      element.getAttribute(attribute),
    ),
  ]
    .join(' ')
    .trim()
    .slice(0, 200),
});

/** The visible elements that match a selector. @param {string} selector */
export function select(selector) {
  /** @type {(element: Element | null) => boolean} */
  const isShown = (element) =>
    !element?.parentElement ||
    (getComputedStyle(element).opacity !== '0' && isShown(element.parentElement));
  return [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }) && isShown(element))
    .map(describeElement);
}

/** What a player could press now: uncovered buttons and the like, and words on a canvas. */
export function listControls() {
  const isPointer = (/** @type {Element | null} */ element) =>
    element !== null && getComputedStyle(element).cursor === 'pointer';
  const isOnTop = (/** @type {Element} */ element) => {
    const { x, y, w, h } = boxOf(element);
    return w * h > 0 && element.contains(document.elementFromPoint(x + w / 2, y + h / 2));
  };
  const pressable =
    'button, a[href], input[type=button], input[type=submit], [onclick], [role=button]';
  const elements = [...document.querySelectorAll('body *')].filter(
    (element) =>
      isOnTop(element) &&
      (element.matches(pressable) || (isPointer(element) && !isPointer(element.parentElement))),
  );
  const drawn = describePage().texts.filter((text) => text.name === 'canvas');
  return [...elements.map(describeElement), ...drawn];
}

/** Start screens often ask for a name. */
export function fillInNames() {
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set;
  for (const input of document.querySelectorAll('input')) {
    if (input.type !== 'text' || input.value) continue;
    setValue?.call(input, 'Player'); // React watches the element's own setter, and would miss it.
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }
}
