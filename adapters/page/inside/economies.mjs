// Work that the browser is spared, since no rule depends on it.

/** @param {string} css */
function adopt(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
  return sheet;
}

/** Transitions take no time, until the page listens for their end. */
export function skipTransitions() {
  const sheet = adopt('*, ::before, ::after { transition: none !important }');
  const listen = EventTarget.prototype.addEventListener;
  /** @type {typeof listen} */
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === 'transitionend') sheet.disabled = true;
    listen.call(this, type, ...rest);
  };
}

/** A transparent page is laid out, but not painted. */
export function skipPainting() {
  adopt('html { opacity: 0 !important; transition: none !important }');
}

/** Sound is wired up as usual, but to no device. */
export function skipSound() {
  class Silence extends OfflineAudioContext {
    constructor() {
      super(2, 1, 44_100);
    }
    async resume() {}
    async suspend() {}
    async close() {}
    createMediaElementSource() {
      return this.createGain();
    }
  }
  Object.assign(window, { AudioContext: Silence });
  navigator.vibrate = () => true;
}

/** Decoding a sound takes real time, during which a page that waits for it seems at rest. */
export function skipDecoding() {
  /** @type {BaseAudioContext['decodeAudioData']} */
  BaseAudioContext.prototype.decodeAudioData = async function (_, onDecoded) {
    const silence = this.createBuffer(2, this.sampleRate, this.sampleRate);
    if (onDecoded) queueMicrotask(() => onDecoded(silence));
    return silence;
  };
}
