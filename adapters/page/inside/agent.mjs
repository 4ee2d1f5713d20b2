// Runs in the page before its own scripts, and is what the engine calls there.
import { findStores, holdsBoard, rewriteBoard, writeBoard } from './arrays.mjs';
import { installCanvasRecorder, takeChecksum } from './canvas.mjs';
import { installClock, noteRelease, passFrame, settle, yieldToPage } from './clock.mjs';
import { skipDecoding, skipPainting, skipSound, skipTransitions } from './economies.mjs';
import { installPointer, perform } from './input.mjs';
import { meanColours, outline } from './pictures.mjs';
import { beginTask, beginTurn, hashOf, installRandom, seedInTurn } from './random.mjs';
import { describePage, fillInNames, listControls, select } from './scene.mjs';
/** @import { Step } from '../play/gestures.mjs' */
/** @import { Scene } from '../sight/paint.mjs' */

/**
 * @typedef {object} Visit
 * @property {number} seed
 * @property {string} storage What is stored under another name than this is wiped.
 * @property {boolean} careful Whether the page is really drawn, and takes real input.
 */

const INPUT_EVENTS = [
  'pointerdown',
  'mousedown',
  'touchstart',
  'pointerup',
  'mouseup',
  'touchend',
  'click',
  'drop',
  'dragend',
];

/** @type {Pick<Scene, 'errors' | 'dialogs' | 'hasLeft'>} */
const happened = { errors: [], dialogs: [], hasLeft: false };
const observer = new MutationObserver(() => (hasMutated = true));
let hasMutated = false;
let lastChecksum = 0;
let isPlaying = false;
let gameSeed = 0;

function hasChanged() {
  const checksum = takeChecksum();
  const changed = hasMutated || checksum !== lastChecksum;
  [hasMutated, lastChecksum] = [false, checksum];
  return changed;
}

/** @param {unknown} error */
function noteError(error) {
  // Sound that may not play, and requests that were blocked, are no fault of the game.
  if (!(error instanceof Error) || error instanceof DOMException) return;
  if (error.message !== 'Failed to fetch') happened.errors.push(error.stack ?? String(error));
}

/** A game may deal once a script has loaded, however many frames that took. @param {Event} event */
function seedAfterScript({ target }) {
  if (target instanceof HTMLScriptElement) beginTask(seedInTurn(hashOf('load')));
}

function keepPageInPlace() {
  /** @type {<T>(answer: T) => (text: unknown) => T} */
  const dialog = (answer) => (text) => {
    happened.dialogs.push(String(text));
    return answer;
  };
  Object.assign(window, {
    alert: dialog(undefined),
    confirm: dialog(true),
    prompt: dialog('Player'),
    open: () => null,
  });
  Element.prototype.requestFullscreen = async () => {};
  HTMLMediaElement.prototype.play = async () => {};
  Reflect.get(window, 'navigation').addEventListener('navigate', (/** @type {any} */ event) => {
    const { sameDocument, url } = event.destination;
    const isOwnOtherPage = new URL(url).origin === location.origin && url !== location.href;
    if (sameDocument || (!isPlaying && isOwnOtherPage)) return;
    event.preventDefault();
    happened.hasLeft = true;
  });
}

/** @param {Visit} visit */
export function install({ seed, storage, careful }) {
  if (window === top && sessionStorage.getItem('gridlaw') !== storage) {
    localStorage.clear();
    sessionStorage.clear();
    sessionStorage.setItem('gridlaw', storage);
  }
  installRandom();
  gameSeed = seed;
  beginTurn(seed, 0);
  beginTask(seedInTurn(0));
  // Some games seed a generator of their own from the date.
  installClock(Date.UTC(2025, 5, 2, 12) + (seed % 3_600_000));
  installCanvasRecorder(careful);
  keepPageInPlace();
  for (const type of INPUT_EVENTS) {
    addEventListener(type, () => beginTask(seedInTurn(hashOf(type))), true);
  }
  document.addEventListener('load', seedAfterScript, true);
  addEventListener('error', (event) => noteError(event.error));
  addEventListener('unhandledrejection', (event) => noteError(event.reason));
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  skipTransitions();
  skipDecoding();
  if (careful) return;
  installPointer();
  skipPainting();
  skipSound();
}

export const agent = {
  fillInNames,
  findStores,
  holdsBoard,
  listControls,
  meanColours,
  noteRelease,
  outline,
  passFrame,
  rewriteBoard,
  select,
  writeBoard,
  yieldToPage,

  /** From here on the page may not navigate. */
  beginPlay() {
    isPlaying = true;
    agent.forget();
  },

  /** @param {number} frames */
  async settle(frames) {
    await settle(frames, hasChanged);
  },

  pageSize: () => ({
    width: document.documentElement.scrollWidth,
    height: Math.max(document.documentElement.scrollHeight, document.body.scrollHeight),
  }),

  /** @param {Step[]} steps @param {number} turn */
  async perform(steps, turn) {
    beginTurn(gameSeed, turn);
    for (const step of steps) {
      if (step.action === 'release') noteRelease();
      perform(step);
      await yieldToPage();
      if (step.wait > 0) await passFrame(step.wait);
    }
  },

  /**
   * @param {number} frames How many frames to wait at most; with 0, no time passes.
   * @param {Record<string, string>} selectors
   * @returns {Promise<Scene>}
   */
  async look(frames, selectors) {
    if (frames > 0) await settle(frames, hasChanged);
    const { errors, dialogs, hasLeft } = happened;
    const selected = Object.entries(selectors).map(([hint, selector]) => [hint, select(selector)]);
    return { ...describePage(), errors, dialogs, hasLeft, selected: Object.fromEntries(selected) };
  },

  forget() {
    Object.assign(happened, { errors: [], dialogs: [], hasLeft: false });
  },
};
