// The page in the browser: opens it, calls the agent inside it, and moves a real pointer over it.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { GivingUp } from '../giving-up.mjs';
import { launchChromium } from './chromium.mjs';
/** @import { Browser, CDPSession, Page } from 'playwright-core' */
/** @import { agent } from '../inside/agent.mjs' */
/** @import { Step } from '../play/gestures.mjs' */
/** @import { Site } from './site.mjs' */

/** @typedef {typeof agent} Agent */
/** @typedef {{allowed: string[], patience: number, visible: boolean}} TabOptions */
/** @typedef {{browser: Browser, page: Page, session: CDPSession, script: string}} OpenBrowser */

const WINDOW = { width: 1100, height: 1000 };

// Modules load too late to precede the page's scripts, so these are joined into one script.
const AGENT = [
  'random',
  'clock',
  'colours',
  'canvas',
  'scene',
  'input',
  'economies',
  'arrays',
  'pictures',
  'agent',
]
  .map((name) => readFileSync(new URL(`../inside/${name}.mjs`, import.meta.url), 'utf8'))
  .join('\n')
  .replace(/^import [^;]*;|^export /gm, '');

/** The page's script did not return. */
export class Hang extends GivingUp {}

export class Tab {
  /** Whether pages are really drawn, and take real input, from the next `open`. */
  careful = false;
  /** The size of the window, from the next `open`. */
  size = WINDOW;
  /**
   * The addresses that the page asked for in vain, and whether each is a script or a style.
   * @type {Map<string, boolean>}
   */
  blocked = new Map();
  /** The page's own scripts that were not there. @type {Set<string>} */
  missing = new Set();
  /** One for careful play and one for quick, each started on first need. */
  #browsers = /** @type {Map<boolean, OpenBrowser>} */ (new Map());
  #browser = /** @type {OpenBrowser} */ (/** @type {unknown} */ (undefined));
  #loading = new Set();
  #storage = '';
  #isTouching = false;
  /** Synthetic input goes with the next call, which saves a round trip. */
  #unsent = '';

  /** @param {Site} site @param {TabOptions} options */
  constructor(site, options) {
    this.site = site;
    this.options = options;
  }

  get page() {
    return this.#browser.page;
  }

  get session() {
    return this.#browser.session;
  }

  /** @returns {Promise<OpenBrowser>} */
  async #launch() {
    const browser = await launchChromium(this.site, this.options, this.careful);
    const page = await browser.newPage({
      viewport: this.size,
      bypassCSP: true,
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    this.#listenTo(page);
    const session = await page.context().newCDPSession(page);
    await session.send('Page.enable');
    await session.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `(() => {${AGENT}\nwindow.gridlawAgent = { ...agent, install };})()`,
    });
    return { browser, page, session, script: '' };
  }

  async close() {
    for (const { browser } of this.#browsers.values()) await browser.close();
  }

  /** @param {Page} page */
  #listenTo(page) {
    const { site, options } = this;
    /** @type {(address: string, isNeeded: boolean) => void} */
    const noteIfBlocked = (address, isNeeded) => {
      const { host, hostname, origin, pathname } = new URL(address);
      const isAllowed = [site.url.host, ...options.allowed].some(
        (a) => a === host || a === hostname,
      );
      if (host && !isAllowed) this.blocked.set(origin + pathname, isNeeded);
    };
    page.on('websocket', (socket) => noteIfBlocked(socket.url(), false));
    page.on('request', (request) => {
      noteIfBlocked(request.url(), request.resourceType() === 'script');
      if (request.resourceType() !== 'media') this.#loading.add(request);
    });
    page.on('response', (response) => {
      if (response.status() !== 404 || response.request().resourceType() !== 'script') return;
      this.missing.add(new URL(response.url()).pathname);
    });
    page.on('requestfinished', (request) => this.#loading.delete(request));
    page.on('requestfailed', (request) => this.#loading.delete(request));
    page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
  }

  /** @template T @param {Promise<T>} work @returns {Promise<T>} */
  #inTime(work) {
    const { patience } = this.options;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.session.send('Runtime.terminateExecution').catch(() => {});
        reject(new Hang(`the page hung: its script did not return`));
      }, patience);
      work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  /** @param {string} expression @returns {Promise<any>} */
  async evaluate(expression) {
    const { result, exceptionDetails } = await this.#inTime(
      this.session.send('Runtime.evaluate', { expression, awaitPromise: true }),
    );
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  /**
   * @template {keyof Agent} Name
   * @param {Name} name
   * @param {Parameters<Agent[Name]>} parts
   * @returns {Promise<Awaited<ReturnType<Agent[Name]>>>}
   */
  async call(name, ...parts) {
    const call = `await gridlawAgent.${name}(...${JSON.stringify(parts)})`;
    const script = `(async () => { ${this.#unsent} return JSON.stringify(${call} ?? null); })()`;
    this.#unsent = '';
    return JSON.parse(await this.evaluate(script));
  }

  /**
   * As `call`, with every array of the page as the first argument.
   * @param {'findStores' | 'holdsBoard' | 'writeBoard'} name
   * @param {unknown[]} parts
   */
  async callWithArrays(name, ...parts) {
    const objectGroup = 'arrays';
    const { result: prototype } = await this.session.send('Runtime.evaluate', {
      expression: 'Array.prototype',
      objectGroup,
    });
    const { objects } = await this.session.send('Runtime.queryObjects', {
      prototypeObjectId: prototype.objectId ?? '',
      objectGroup,
    });
    const { result } = await this.session.send('Runtime.callFunctionOn', {
      objectId: objects.objectId,
      functionDeclaration: `function (...parts) { return gridlawAgent.${name}(this, ...parts); }`,
      arguments: parts.map((value) => ({ value })),
      returnByValue: true,
    });
    await this.session.send('Runtime.releaseObjectGroup', { objectGroup });
    return result.value;
  }

  /** @type {(seed: number, keepsStorage?: boolean) => Promise<void>} */
  async open(seed, keepsStorage = false) {
    const { site, careful } = this;
    this.#browser = this.#browsers.get(careful) ?? (await this.#launch());
    this.#browsers.set(careful, this.#browser);
    const { page, session, script } = this.#browser;
    if (!isDeepStrictEqual(page.viewportSize(), this.size)) await page.setViewportSize(this.size);
    if (!keepsStorage) {
      this.#storage = randomUUID();
      await session.send('Storage.clearDataForOrigin', {
        origin: site.url.origin,
        storageTypes: 'cookies,indexeddb',
      });
    }
    if (script) {
      await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: script });
    }
    const visit = JSON.stringify({ seed, careful, storage: this.#storage });
    const source = `gridlawAgent.install(${visit})`;
    this.#browser.script = (
      await session.send('Page.addScriptToEvaluateOnNewDocument', { source })
    ).identifier;
    if (careful) await this.page.mouse.up(); // The last game may have ended in mid-drag.
    this.#loading.clear();
    this.#unsent = '';
    await this.#inTime(this.page.goto(site.url.href, { timeout: 0 })).catch((error) => {
      throw error instanceof Hang
        ? error
        : new GivingUp(`the page did not open: ${String(error.message).split('\n')[0]}`);
    });
  }

  /** Waits for what the page is loading. Returns whether there was anything. */
  async finishLoading() {
    const wasLoading = this.#loading.size > 0;
    for (let waited = 0; this.#loading.size > 0 && waited < 3000; waited += 3) await sleep(3);
    this.#loading.clear();
    await this.#inTime(this.page.waitForLoadState());
    return wasLoading;
  }

  /** Has a browser that does not draw make one frame, since observers of size wait for one. */
  async makeFrame() {
    if (this.careful) return;
    const frame = this.session.send('HeadlessExperimental.beginFrame', { noDisplayUpdates: true });
    // Other builds refuse it and draw anyway, and a frame is lost if the page leaves meanwhile.
    await Promise.race([frame.catch(() => {}), sleep(2000, undefined, { ref: false })]);
  }

  /** @param {Step} step */
  async #reallyPerform({ action, x, y, touch }) {
    if (!touch) {
      const { mouse } = this.page;
      await { move: () => mouse.move(x, y), press: () => mouse.down(), release: () => mouse.up() }[
        action
      ]();
    } else if (action === 'press' || this.#isTouching) {
      this.#isTouching = action !== 'release';
      await this.session.send('Input.dispatchTouchEvent', {
        type: /** @type {const} */ ({
          move: 'touchMove',
          press: 'touchStart',
          release: 'touchEnd',
        })[action],
        touchPoints: this.#isTouching ? [{ x, y }] : [],
      });
    }
  }

  /** @param {Step[]} steps @param {number} turn Seeds what the page draws meanwhile. */
  async perform(steps, turn) {
    if (!this.careful) {
      this.#unsent += `await gridlawAgent.perform(${JSON.stringify(steps)}, ${turn});`;
      return;
    }
    await this.call('perform', [], turn);
    for (const step of steps) {
      if (step.action === 'release') await this.call('noteRelease');
      await this.#inTime(this.#reallyPerform(step));
      if (step.wait > 0) await this.call('passFrame', step.wait);
      if (this.options.visible) await sleep(200);
    }
  }

  /** A JPEG of the window, in base 64. */
  async screenshot() {
    const { data } = await this.#inTime(
      this.session.send('Page.captureScreenshot', { format: 'jpeg', quality: 60 }),
    );
    return data;
  }
}
