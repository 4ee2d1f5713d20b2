// Work on screenshots, done here because the browser can decode and draw them.
/** @import { Box, Colour } from '../sight/paint.mjs' */

/** @type {(jpeg: string, boxes: Box[]) => Promise<Colour[]>} */
export async function meanColours(jpeg, boxes) {
  const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true })
  );
  context.drawImage(image, 0, 0);
  return boxes.map(({ x, y, w, h }) => {
    const { data } = context.getImageData(x, y, w, h);
    return [0, 1, 2, 3].map(
      (part) =>
        data.reduce((sum, value, i) => (i % 4 === part ? sum + value : sum), 0) / (data.length / 4),
    );
  });
}

/** Draws labelled frames over the page. @param {(Box & {label: string})[]} frames */
export function outline(frames) {
  for (const { x, y, w, h, label } of frames) {
    const frame = document.createElement('div');
    frame.textContent = label;
    frame.style.cssText = `all: initial; position: fixed; z-index: 2147483647; left: ${x}px;
      top: ${y}px; width: ${w}px; height: ${h}px; outline: 3px solid magenta; white-space: pre;
      font: bold 14px/14px monospace; color: white; text-shadow: 0 0 3px black, 0 0 3px black`;
    document.documentElement.append(frame);
  }
}
