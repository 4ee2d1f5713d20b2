// Starts Chromium so that it reaches the game's own address, and those allowed, and no other.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { GivingUp } from '../giving-up.mjs';
/** @import { Site } from './site.mjs' */

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** @param {boolean} visible */
function findChromium(visible) {
  const { CHROMIUM, PATH = '' } = process.env;
  const names = visible ? NAMES : ['chromium-headless-shell', ...NAMES]; // The shell is quicker.
  const found = (CHROMIUM ? [CHROMIUM] : names)
    .flatMap((name) => PATH.split(path.delimiter).map((folder) => path.resolve(folder, name)))
    .find(existsSync);
  if (found) return found;
  throw new GivingUp('a page needs Chromium: install the package chromium, or set CHROMIUM to it');
}

async function importPlaywright() {
  try {
    return await import('playwright-core');
  } catch {
    const folder = fileURLToPath(new URL('..', import.meta.url));
    throw new GivingUp(`a page needs playwright-core: run 'npm ci --omit=dev' in ${folder}`);
  }
}

/**
 * @param {Site} site
 * @param {{allowed: string[], visible: boolean}} options
 * @param {boolean} draws If not, the headless shell makes frames only when asked, which is quicker.
 */
export async function launchChromium(site, { allowed, visible }, draws) {
  const executablePath = findChromium(visible);
  const { chromium } = await importPlaywright();
  const own = `${site.url.hostname}:${site.url.port || 80}`;
  const args = [
    `--proxy-server=http://${site.proxy}`,
    // Loopback would otherwise go round the proxy, whatever the port.
    `--proxy-bypass-list=${['<-loopback>', own, ...allowed].join(';')}`,
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--mute-audio',
    '--disable-smooth-scrolling', // It follows the real clock.
    '--disable-gpu',
  ];
  if (!draws && path.basename(executablePath).includes('headless')) {
    args.push('--enable-begin-frame-control', '--run-all-compositor-stages-before-draw');
  }
  try {
    return await chromium.launch({ executablePath, args, headless: !visible });
  } catch (error) {
    const needs = visible ? ' (a visible browser needs a display)' : '';
    throw new GivingUp(`Chromium did not start${needs}: ${String(error).split('\n')[0]}`);
  }
}
