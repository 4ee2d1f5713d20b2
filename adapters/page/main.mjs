// The page engine: plays a browser game for gridlaw, over protocol 1 on standard input and output.
// Usage: node main.mjs PAGE [--hints FILE] [--out DIR] [--run NAME] [--patience MS] [--show]
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { openSite } from './browser/site.mjs';
import { Hang, Tab } from './browser/tab.mjs';
import { GivingUp } from './giving-up.mjs';
import { HINTS_FILE, readHints } from './hints.mjs';
import { knowNothing, recall, remember } from './learn/knowledge.mjs';
import { learn } from './learn/learn.mjs';
import { saveMarkedPicture } from './play/evidence.mjs';
import { Game } from './play/game.mjs';
import { Player } from './play/player.mjs';
import { replyTo, spellHello } from './protocol.mjs';

const {
  positionals: [page = '.'],
  values: flags,
} = parseArgs({
  allowPositionals: true,
  options: {
    hints: { type: 'string' },
    out: { type: 'string' },
    run: { type: 'string' },
    patience: { type: 'string' },
    show: { type: 'boolean' },
  },
});
const folder = path.join(flags.out ?? 'gridlaw-findings', 'page');
const [knowledgeFile, pictureFile] = ['learnt', 'seen.jpg'].map((name) => path.join(folder, name));
/** Engines that are given the same name share what they learn. */
const run = flags.run ?? randomUUID();

/** @type {(tab: Tab, hintsFile: string) => string[]} */
function blockedNotes({ blocked }, hintsFile) {
  if (blocked.size === 0) return [];
  const allow = [...new Set([...blocked.keys()].map((address) => new URL(address).host))];
  return [
    `Requests were blocked: ${[...blocked.keys()].slice(0, 8).join(', ')}`,
    `If the game needs them, put in ${hintsFile}: ${JSON.stringify({ allow })}`,
  ];
}

/** @type {(game: Game, hintsFile: string) => Promise<void>} */
async function converse(game, hintsFile) {
  const { known, tab } = game;
  const player = new Player(game, () => remember(knowledgeFile, run, known));
  for await (const line of createInterface({ input: process.stdin })) {
    const [id, verb, ...words] = line.trim().split(/\s+/);
    if (!known.fresh) {
      await learn(game);
      await saveMarkedPicture(game, pictureFile);
      known.notes.push(
        `What was taken for board and tray: ${pictureFile}`,
        ...blockedNotes(tab, hintsFile),
      );
      player.onLearning();
    }
    const reply =
      verb === 'hello' ? spellHello(known, game.hints) : await replyTo(player, verb, words);
    console.log(`@gridlaw ${id} ${reply}`);
  }
}

/** @type {(error: Error, game: Game, hintsFile: string) => Promise<string>} */
async function explain(error, game, hintsFile) {
  const hint = error instanceof GivingUp && error.hint;
  const lines = [error instanceof GivingUp ? error.message : `the browser failed: ${error.stack}`];
  if (!(error instanceof Hang)) {
    await saveMarkedPicture(game, pictureFile)
      .then(async () => {
        const {
          errors: [thrown],
          hasLeft,
        } = await game.scene(0);
        if (thrown) lines.push(`The page threw ${thrown.split('\n')[0]}`);
        if (hasLeft) lines.push('The page tried to go to another address.');
        lines.push(`What was taken for board and tray: ${pictureFile}`);
      })
      .catch(() => {}); // The reason matters more than its picture.
  }
  const missing = [...game.tab.missing].join(', ');
  if (missing) lines.push(`Scripts were not found: ${missing}. The game may need to be built.`);
  if (hint)
    lines.push(`A hint may help. In ${hintsFile}, with your own names: ${JSON.stringify(hint)}`);
  return [...lines, ...blockedNotes(game.tab, hintsFile)].join('\n');
}

async function main() {
  const site = await openSite(page);
  const hintsFile = flags.hints ?? path.join(site.folder ?? '.', HINTS_FILE);
  const hints = await readHints(hintsFile, !flags.hints);
  const known = recall(knowledgeFile, run) ?? knowNothing();
  const options = {
    allowed: hints.allow ?? [],
    // A hang is waited out in full once, and not again each time that it is replayed.
    get patience() {
      return Number(flags.patience ?? 20_000) / (known.hasHung ? 4 : 1);
    },
    visible: flags.show ?? false,
  };
  const tab = new Tab(site, options);
  try {
    const game = new Game(tab, hints, known);
    await converse(game, hintsFile).catch(async (error) => {
      throw new GivingUp(await explain(error, game, hintsFile));
    });
  } finally {
    await tab.close();
    site.close();
  }
}

main().then(
  () => process.exit(0),
  (error) => {
    console.error(`gridlaw: ${error instanceof GivingUp ? error.message : error.stack}`);
    process.exit(3);
  },
);
