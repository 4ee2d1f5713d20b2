// What the server gives, and what it keeps back. No browser is needed.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { openSite } from '../browser/site.mjs';

test('only the folder is served, and only under its own address', async (context) => {
  const outer = mkdtempSync(path.join(tmpdir(), 'gridlaw-'));
  const folder = path.join(outer, 'my game');
  mkdirSync(folder);
  for (const name of ['secret', 'my game/index.html', 'my game/é 1.js', 'my game/.env']) {
    writeFileSync(path.join(outer, name), name);
  }
  symlinkSync('../secret', path.join(folder, 'link'));
  const site = await openSite(folder);
  context.after(() => {
    site.close();
    rmSync(outer, { recursive: true });
  });
  const status = (address, headers) =>
    new Promise((resolve) =>
      get({ host: '127.0.0.1', port: site.url.port, path: address, headers }, (response) =>
        resolve(response.resume().statusCode),
      ).on('error', () => resolve('refused')),
    );

  for (const address of ['/', '/index.html?x=1', '/%C3%A9%201.js']) {
    assert.equal(await status(address), 200, address);
  }
  for (const address of ['/../secret', '/%2e%2e%2fsecret', '/link', '/.env', '/%']) {
    assert.equal(await status(address), 404, address);
  }
  assert.equal(await status(site.url.href), 'refused', 'as a proxy');
  assert.equal(await status('/', { host: 'elsewhere.invalid' }), 'refused');
});

test('a page that is missing, or not on loopback, is refused', async () => {
  await assert.rejects(openSite('no such folder'), /there is no page no such folder/);
  await assert.rejects(openSite('http://localhost.invalid/'), /is not an http:\/\/localhost/);
});
