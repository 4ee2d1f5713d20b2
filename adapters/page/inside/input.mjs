// A mouse and a finger made of synthetic events, in the order that the browser would send them.
// They are several times quicker than real input, which confirms what they find.
/** @import { Step } from '../play/gestures.mjs' */

const pointer = {
  x: 0,
  y: 0,
  isTouch: false,
  /** Cancelling `pointerdown` silences the mouse events that would follow. */
  isMouseSilenced: false,
  /** @type {Element | null} */ over: null,
  /** @type {Element | null} */ pressed: null,
  /** @type {Element | null} */ captor: null,
  /** @type {Element | null} */ draggable: null,
};
/**
 * HTML drag and drop, while it lasts.
 * @type {{source: Element, dataTransfer: DataTransfer, over?: Element, accepts?: boolean} | null}
 */
let nativeDrag = null;

const elementUnderPointer = () =>
  document.elementFromPoint(pointer.x, pointer.y) ?? document.documentElement;

/** @type {(element: Element | null) => Element[]} */
const lineageOf = (element) => (element ? [element, ...lineageOf(element.parentElement)] : []);

/**
 * Returns false if the page cancelled the event.
 * @type {(target: Element, type: string, extra?: object) => boolean}
 */
function send(target, type, extra = {}) {
  const { x, y, isTouch, pressed } = pointer;
  const init = {
    bubbles: !/^(mouse|pointer)(enter|leave)/.test(type),
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    buttons: pressed ? 1 : 0,
    pointerId: 1,
    pointerType: isTouch ? 'touch' : 'mouse',
    isPrimary: true,
    ...extra,
  };
  if (type.startsWith('touch')) {
    const changedTouches = [new Touch({ ...init, identifier: 0, target, pageX: x, pageY: y })];
    const touches = type === 'touchend' ? [] : changedTouches;
    return target.dispatchEvent(
      new TouchEvent(type, { ...init, changedTouches, touches, targetTouches: touches }),
    );
  }
  if (/^dr(ag|op)/.test(type)) {
    return target.dispatchEvent(new DragEvent(type, { ...nativeDrag, ...init }));
  }
  return target.dispatchEvent(
    new (type.includes('pointer') ? PointerEvent : MouseEvent)(type, init),
  );
}

/** @param {Element} target */
function crossTo(target) {
  const from = pointer.over;
  if (from === target) return;
  const [left, entered] = [lineageOf(from), lineageOf(target)];
  for (const kind of ['pointer', 'mouse']) {
    if (from) send(from, `${kind}out`, { relatedTarget: target });
    for (const element of left) if (!entered.includes(element)) send(element, `${kind}leave`);
    send(target, `${kind}over`, { relatedTarget: from });
    for (const element of entered) if (!left.includes(element)) send(element, `${kind}enter`);
  }
  pointer.over = target;
}

const pointerTarget = () => (pointer.captor?.isConnected ? pointer.captor : elementUnderPointer());

function continueNativeDrag() {
  if (!nativeDrag) return;
  const [from, target] = [nativeDrag.over, elementUnderPointer()];
  send(nativeDrag.source, 'drag');
  if (from !== target) {
    send(target, 'dragenter', { relatedTarget: from });
    if (from) send(from, 'dragleave', { relatedTarget: target });
  }
  Object.assign(nativeDrag, { over: target, accepts: !send(target, 'dragover') });
}

/** @param {Element} source */
function beginNativeDrag(source) {
  nativeDrag = { source, dataTransfer: new DataTransfer() };
  pointer.draggable = null;
  if (send(source, 'dragstart')) send(source, 'pointercancel');
  else nativeDrag = null;
}

/** @type {(x: number, y: number) => void} */
function movePointer(x, y) {
  // The browser starts a drag from where the button went down.
  if (pointer.draggable) beginNativeDrag(pointer.draggable);
  Object.assign(pointer, { x, y });
  if (nativeDrag) return continueNativeDrag();
  if (pointer.isTouch && !pointer.pressed) return;
  const target = pointerTarget();
  crossTo(target);
  send(target, 'pointermove', { button: -1 });
  if (pointer.isTouch && pointer.pressed) send(pointer.pressed, 'touchmove');
  else if (!pointer.isMouseSilenced) send(target, 'mousemove');
}

function pressPointer() {
  const target = elementUnderPointer();
  pointer.pressed = target;
  if (pointer.isTouch) pointer.captor = target;
  pointer.isMouseSilenced = !send(target, 'pointerdown');
  if (pointer.isTouch) send(target, 'touchstart');
  else if (pointer.isMouseSilenced || send(target, 'mousedown', { detail: 1 })) {
    pointer.draggable = target.closest('[draggable=true]');
  }
}

function releasePointer() {
  const { pressed, isTouch, isMouseSilenced } = pointer;
  const target = pointerTarget();
  const clicked =
    pointer.captor ??
    lineageOf(pressed).find((element) => element.isConnected && element.contains(target));
  Object.assign(pointer, { pressed: null, draggable: null, isMouseSilenced: false });
  if (nativeDrag) {
    if (nativeDrag.over) send(nativeDrag.over, nativeDrag.accepts ? 'drop' : 'dragleave');
    send(nativeDrag.source, 'dragend');
  } else {
    send(target, 'pointerup');
    if (isTouch) send(pressed ?? target, 'touchend');
    else if (!isMouseSilenced) send(target, 'mouseup', { detail: 1 });
    if (!isTouch && clicked) send(clicked, 'click', { detail: 1 });
  }
  nativeDrag = null;
  pointer.captor = null;
}

/** @param {Step} step */
export function perform({ action, x, y, touch }) {
  pointer.isTouch = touch;
  if (action === 'move') movePointer(x, y);
  else if (action === 'press') pressPointer();
  else releasePointer();
}

/** The browser captures, and coalesces the moves of, real pointers only. */
export function installPointer() {
  PointerEvent.prototype.getCoalescedEvents = function () {
    return [this];
  };
  Object.assign(Element.prototype, {
    /** @this {Element} */
    setPointerCapture() {
      pointer.captor = this;
    },
    releasePointerCapture() {
      pointer.captor = null;
    },
    /** @this {Element} */
    hasPointerCapture() {
      return pointer.captor === this;
    },
  });
}
