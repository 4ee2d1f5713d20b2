// A virtual clock for timers, frames, dates and CSS animations. Time passes only when asked.
import { beginTask, seedForTimer, seedInTurn } from './random.mjs';

/** @typedef {{run: () => void, due: number, every: number, seed: number, born: number}} Timer */

/** How far ahead a timer is still the last move's doing, in milliseconds. */
const HORIZON = 4000;
/** An old interval this short is a game loop. */
const LOOP_INTERVAL = 100;

/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameRequests = new Map();
const adopted = new WeakSet();
const channel = new MessageChannel();
let now = 0;
let lastId = 0;
let releases = 0;
let framesSinceInput = 0;

/** Lets promises and the tasks of frameworks run: React renders in one, and has effects in two. */
export async function yieldToPage() {
  for (let i = 0; i < 2; i++) {
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });
  }
}

/** @type {(run: () => void, seed: number) => void} */
function runTask(run, seed) {
  beginTask(seed);
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}

/** @type {(run: () => void, delay: number, repeats?: boolean) => number} */
function schedule(run, delay, repeats = false) {
  const wait = Math.max(Number(delay) || 0, repeats ? 4 : 1);
  const every = repeats ? wait : 0;
  timers.set(++lastId, { run, due: now + wait, every, seed: seedForTimer(), born: releases });
  return lastId;
}

/** @param {[number, Timer]} entry */
async function fire([id, timer]) {
  now = Math.max(now, timer.due);
  if (timer.every) timer.due = now + timer.every;
  else timers.delete(id);
  runTask(timer.run, timer.seed++);
  await yieldToPage();
}

/** @param {Timer} timer */
const isAmbient = (timer) => timer.every > 0 && timer.born < releases;
/** @param {Timer} timer */
const isLoop = (timer) => isAmbient(timer) && timer.every <= LOOP_INTERVAL;

/** @param {number} time */
function earliestBy(time) {
  let earliest;
  for (const entry of timers) {
    const { due } = entry[1];
    if (due <= time && !isAmbient(entry[1]) && !(earliest && earliest[1].due <= due)) {
      earliest = entry;
    }
  }
  return earliest;
}

/** @param {Animation[]} animations */
function finishAnimations(animations) {
  // Asked first, since asking after each end would have the styles worked out anew.
  animations.filter(({ playState }) => playState === 'paused').forEach(finishAnimation);
}

/** @param {Animation} animation */
function finishAnimation(animation) {
  const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
  const common = { bubbles: true, pseudoElement: pseudoElement ?? '' };
  animation.addEventListener('finish', hideIfReal, true);
  animation.finish();
  animation.dispatchEvent(new Event('finish'));
  if (animation instanceof CSSAnimation) {
    const { animationName } = animation;
    target?.dispatchEvent(new AnimationEvent('animationend', { ...common, animationName }));
  } else if (animation instanceof CSSTransition) {
    const propertyName = animation.transitionProperty;
    target?.dispatchEvent(new TransitionEvent('transitionend', { ...common, propertyName }));
  }
}

/** The browser would announce the same end again, at a time of its own. @param {Event} event */
function hideIfReal(event) {
  if (event.isTrusted) event.stopImmediatePropagation();
}

/** Holds new animations at their start, and ends each when its virtual time is up. */
function adoptAnimations() {
  const fresh = document.getAnimations().filter((animation) => !adopted.has(animation));
  /** @type {Map<number, Animation[]>} */
  const byEnd = new Map();
  for (const animation of fresh) {
    adopted.add(animation);
    const end = Number(animation.effect?.getComputedTiming().endTime);
    byEnd.set(end, [...(byEnd.get(end) ?? []), animation]);
    animation.pause();
    animation.currentTime = 0;
  }
  for (const [end, together] of byEnd) {
    if (Number.isFinite(end)) schedule(() => finishAnimations(together), end);
  }
}

/** Runs the timers of the next `duration` milliseconds, then one frame. @param {number} duration */
export async function passFrame(duration) {
  const end = now + duration;
  adoptAnimations();
  for (let entry = earliestBy(end); entry; entry = earliestBy(end)) await fire(entry);
  now = end;
  const seed = seedInTurn(++framesSinceInput);
  const loops = [...timers.values()].filter(isLoop).map((timer) => timer.run);
  for (const run of loops) runTask(run, seed);
  for (const [id, request] of [...frameRequests]) {
    if (frameRequests.delete(id)) runTask(() => request(now), seed);
  }
  await yieldToPage();
}

/**
 * Runs every pending timer, and up to `frames` frames for as long as they change the picture.
 * Slow old intervals, such as a countdown, tick once at most.
 * @param {number} frames
 * @param {() => boolean} hasChanged
 */
export async function settle(frames, hasChanged) {
  const end = now + HORIZON;
  const isAnimated = () => frameRequests.size > 0 || [...timers.values()].some(isLoop);
  for (let still = 0, left = frames; left > 0 && still < frames / 4 && isAnimated(); left--) {
    await passFrame(40);
    still = hasChanged() ? 0 : still + 1;
  }
  for (const entry of [...timers]) {
    const isSlow = isAmbient(entry[1]) && !isLoop(entry[1]);
    if (isSlow && entry[1].due <= end)
      await fire([entry[0], Object.assign(entry[1], { due: now })]);
  }
  do {
    for (let entry = earliestBy(end); entry; entry = earliestBy(end)) await fire(entry);
    await passFrame(16);
    adoptAnimations();
  } while (earliestBy(end));
}

/** From here on, intervals that are already running belong to the page, not to the move. */
export function noteRelease() {
  releases++;
  framesSinceInput = 0;
}

/** @param {number} epoch The date at which the page opens, in milliseconds. */
export function installClock(epoch) {
  /** @type {(repeats: boolean) => (run: unknown, delay: number, ...rest: unknown[]) => number} */
  const setter =
    (repeats) =>
    (run, delay, ...rest) =>
      schedule(
        () => (typeof run === 'function' ? run(...rest) : window.eval(String(run))),
        delay,
        repeats,
      );
  /** @param {number} id */
  const cancel = (id) => void (timers.delete(id) || frameRequests.delete(id));
  const today = () => epoch + Math.floor(now);
  Object.assign(window, {
    setTimeout: setter(false),
    setInterval: setter(true),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    requestAnimationFrame(/** @type {FrameRequestCallback} */ request) {
      frameRequests.set(++lastId, request);
      return lastId;
    },
    Date: new Proxy(Object.assign(Date, { now: today }), {
      construct: (real, parts, target) =>
        Reflect.construct(real, parts.length > 0 ? parts : [today()], target),
    }),
  });
  performance.now = () => now;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });
  for (const type of ['animationend', 'transitionend']) addEventListener(type, hideIfReal, true);
}
