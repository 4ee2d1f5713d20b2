// The colour of a CSS value, a gradient or an image, as one average.
import { hashOf } from './random.mjs';
/** @import { Colour } from '../sight/paint.mjs' */

/** @type {Colour} */
export const CLEAR = [0, 0, 0, 0];

const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
);
// Taken before the recorder replaces them.
const { clearRect: clearPixel, fillRect: fillPixel } = pixel;
/** @type {Map<string, Colour>} */
const knownColours = new Map();

/** @type {(colour: Colour, opacity: number) => Colour} */
export const faded = (colour, opacity) =>
  opacity === 1 ? colour : colour.map((part) => Math.round(part * opacity));

/** @type {(colours: Colour[]) => Colour} */
export const average = (colours) =>
  CLEAR.map((_, i) =>
    Math.round(colours.reduce((sum, colour) => sum + colour[i], 0) / (colours.length || 1)),
  );

/**
 * An image needs only to differ from other things. It is not quite opaque, as it may be a frame.
 * @type {(name: string) => Colour}
 */
export function colourNamed(name) {
  const hash = hashOf(name.slice(-200).replace(location.origin, '')); // Each engine has its port.
  return [hash & 255, (hash >> 8) & 255, (hash >> 16) & 255, 254];
}

/** @type {(css: string) => Colour} */
function parseColour(css) {
  const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css);
  if (plain) return faded([+plain[1], +plain[2], +plain[3], 255], +(plain[4] ?? 1));
  clearPixel.call(pixel, 0, 0, 1, 1);
  pixel.fillStyle = css;
  fillPixel.call(pixel, 0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return faded([red, green, blue, 255], alpha / 255);
}

/** @type {(css: string) => Colour} */
export function colourOf(css) {
  if (!knownColours.has(css)) knownColours.set(css, parseColour(css));
  return knownColours.get(css) ?? CLEAR;
}

/** The layers of a background, from the bottom. @type {(style: CSSStyleDeclaration) => Colour[]} */
export function backgroundOf({ backgroundColor, backgroundImage }) {
  const images = backgroundImage === 'none' ? [] : backgroundImage.split(/(?=gradient\(|url\()/);
  return [
    colourOf(backgroundColor),
    ...images
      .reverse()
      .map((image) =>
        image.startsWith('url')
          ? colourNamed(image)
          : average(
              (image.match(/\b(rgba?|color|oklch|oklab|lab|lch)\([^)]*\)/g) ?? []).map(colourOf),
            ),
      ),
  ];
}
