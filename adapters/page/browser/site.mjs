// Serves the game's folder on loopback. The same server is the browser's proxy, and as such
// refuses everything: that is how the page is kept from every other address.
import { once } from 'node:events';
import { readFile, realpath, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { GivingUp } from '../giving-up.mjs';

/** @typedef {{url: URL, proxy: string, folder?: string, close: () => void}} Site */

/**
 * Browsers insist on these; they work the rest out from the content.
 * @type {Record<string, string>}
 */
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.htm': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

const SOUND = /\.(mp3|wav|ogg|m4a|aac|flac)$/i;
/** A WAV file of a moment's silence stands in for every sound: decoding music is slow. */
const SILENCE = Buffer.from(
  'UklGRjQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YRAAAACAgICAgICAgICAgICAgICA',
  'base64',
);

/**
 * The file for an address, if it is within the folder and not hidden, as .env and .git are.
 * @type {(folder: string, address: string) => Promise<string>}
 */
async function fileFor(folder, address) {
  const name = decodeURIComponent(address.split('?')[0]).replace(/\/$/, '/index.html');
  const file = await realpath(path.join(folder, name));
  if (
    path
      .relative(folder, file)
      .split(path.sep)
      .some((part) => part.startsWith('.'))
  ) {
    throw new Error('not served');
  }
  return file;
}

/** @type {(folder: string | undefined) => Promise<{host: string, close: () => void}>} */
async function serve(folder) {
  let host = '';
  const server = createServer(async ({ url = '', headers }, response) => {
    if (!folder || !url.startsWith('/') || headers.host !== host) return void response.destroy();
    try {
      const file = await fileFor(folder, url);
      const content = SOUND.test(file) ? SILENCE : await readFile(file);
      const type = TYPES[path.extname(file).toLowerCase()];
      response.writeHead(200, {
        'cache-control': 'max-age=3600',
        ...(type && { 'content-type': type }),
      });
      response.end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host = `127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  return { host, close: () => server.close().closeAllConnections() };
}

/** @type {(page: string) => Promise<Site>} `page` is a file, a folder or a loopback address. */
export async function openSite(page) {
  if (/^https?:\/\//.test(page)) {
    if (!/^http:\/\/(localhost|127\.0\.0\.1)(:\d+)?([/?#]|$)/.test(page)) {
      throw new GivingUp(`${page} is not an http://localhost or http://127.0.0.1 address`);
    }
    const { host, close } = await serve(undefined);
    return { url: new URL(page), proxy: host, close };
  }
  const kindOf = (/** @type {string} */ name) => stat(name).catch(() => undefined);
  const [name, query = ''] = (await kindOf(page)) ? [page] : page.split(/(?=\?)/);
  const file = (await kindOf(name))?.isDirectory() ? path.join(name, 'index.html') : name;
  if (!(await kindOf(file))?.isFile()) throw new GivingUp(`there is no page ${file}`);
  const folder = await realpath(path.dirname(file));
  const { host, close } = await serve(folder);
  const url = new URL(`http://${host}/${encodeURIComponent(path.basename(file))}${query}`);
  return { url, proxy: host, folder, close };
}
