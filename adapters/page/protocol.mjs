// Protocol 1, as the page engine speaks it: from a request's words to a reply's.
import { Hang } from './browser/tab.mjs';
import { Doubt } from './play/doubts.mjs';
import { parseBoard, parseShape, spellBoard, spellShape } from './rules.mjs';
/** @import { Hints } from './hints.mjs' */
/** @import { Knowledge } from './learn/knowledge.mjs' */
/** @import { Answer, Player } from './play/player.mjs' */
/** @import { Cell, Shape } from './rules.mjs' */

/** Seconds for learning and searching together. The rest of a minute is for a late finding. */
const USUAL_TIME = 35;
/** How far a page that snaps is taken to move a piece. */
const SNAP_REACH = 2;

/** @type {(answer: string, fields: Record<string, unknown>) => string} */
const spellReply = (answer, fields) =>
  [
    answer,
    ...Object.entries(fields)
      .filter(([, value]) => value !== undefined && value !== false && value !== '')
      .map(([key, value]) => `${key}=${value}`),
  ].join(' ');

/** @type {(known: Knowledge, hints: Hints) => string} */
export function spellHello(known, hints) {
  const { xs = [], ys = [] } = known.fresh?.lattice ?? {};
  const verbs = [
    'new',
    'play',
    'hurry',
    'over',
    'careful',
    ...(known.canCancel ? ['hover', 'drop'] : []),
    ...(known.canArrange ? ['arrange'] : []),
    ...(known.restores ? ['reopen'] : []),
  ];
  return spellReply('ok', {
    protocol: 1,
    name: 'page',
    rules: `${ys.length}x${xs.length}${known.boxes ? '-boxes' : ''}`,
    verbs,
    loads: 'no',
    over: 'after-play',
    // A page that was slow to learn is slow to play, and a shorter search would reach no verdict.
    time: `${Math.max(known.seconds, USUAL_TIME - known.seconds)}s`,
    'tray-size': known.traySize,
    refill: known.refillsEachMove && 'each-move',
    snaps: known.snaps && SNAP_REACH,
    scoring: encodeURIComponent(hints.scoring ?? ''),
    misses: hints.misses,
    deals: hints.deals,
    note: encodeURIComponent(known.notes.join('\n')),
  });
}

/**
 * An uncaught error's message, and the innermost line of the page's own that led to it.
 * @type {(stack: string, origin: string) => {error: string, where: string}}
 */
export function describeError(stack, origin) {
  const frames = stack
    .split('\n')
    .filter((line) => line.includes(origin) && !line.includes('node_modules'));
  const place = /\/([^?:]*)[^:]*:(\d+):\d+\)?$/.exec(frames[0]?.split(origin)[1] ?? '');
  return {
    error: encodeURIComponent(Buffer.from(stack.split('\n')[0]).toString()),
    where: place ? encodeURIComponent(`${decodeURIComponent(place[1])}:${place[2]}`) : '',
  };
}

/** @type {(words: string[]) => [Shape, Cell]} */
const parseMove = ([shape, row, col]) => [parseShape(shape), [Number(row), Number(col)]];

/** @type {Record<string, (player: Player, words: string[]) => Promise<Answer>>} */
const VERBS = {
  new: (player, [, seed]) => player.begin(Number(seed)),
  arrange: (player, [board]) => player.arrange(parseBoard(board)),
  play: (player, words) => player.play(...parseMove(words)),
  hurry: (player, words) => player.hurry(...parseMove(words)),
  hover: (player, words) => player.hover(...parseMove(words)),
  drop: (player) => player.drop(),
  over: (player) => player.over(),
  reopen: (player) => player.reopen(),
};

/** @type {(player: Player, verb: string, words: string[]) => Promise<[string, object]>} */
async function carryOut(player, verb, words) {
  const { game } = player;
  /** @type {[string, object]} */
  let result;
  try {
    if (!Object.hasOwn(VERBS, verb)) throw new Doubt(`a page has no ${verb}`);
    if (player.isAbandoned && verb !== 'new') return ['skip', {}];
    if (verb !== 'drop' && verb !== 'new') await player.cancel();
    const { answer, shows } = await VERBS[verb](player, words);
    result = [answer, { shows: shows && spellBoard(shows) }];
  } catch (error) {
    player.isAbandoned = true;
    if (error instanceof Hang && verb !== 'new') {
      game.known.hasHung = true;
      player.onLearning();
      return ['threw', { error: encodeURIComponent(error.message) }];
    }
    if (!(error instanceof Doubt)) throw error;
    console.error(`skipped ${verb}: ${error.message}`);
    result = ['skip', {}];
  }
  // A page that was denied a script may throw for want of it.
  const [stack] = [...game.tab.blocked.values()].includes(true)
    ? []
    : game.view.scene.errors.splice(0);
  if (!stack) return result;
  const { origin } = game.tab.site.url;
  console.error(stack.replaceAll(`${origin}/`, ''));
  await game.tab.call('forget');
  player.isAbandoned = true;
  return ['threw', describeError(stack, origin)];
}

/** @type {(player: Player, verb: string, words: string[]) => Promise<string>} */
export async function replyTo(player, verb, words) {
  const { game } = player;
  if (verb === 'careful') {
    game.tab.careful = true;
    player.isAbandoned = true;
    return 'ok';
  }
  const [answer, fields] = await carryOut(player, verb, words);
  return spellReply(answer, {
    ...fields,
    board: spellBoard(player.position.board),
    tray: player.position.shapes.map(spellShape).join('|') || '-',
    score: game.view?.score,
    picture: game.tab.careful && (await game.tab.screenshot()),
  });
}
