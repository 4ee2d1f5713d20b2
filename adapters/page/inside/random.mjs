// Seeded randomness. Each input event, timer and frame has a stream of its own, so that sparkles
// and rejected moves, which draw numbers too, do not change what is dealt.

let turnSeed = 0;
let taskSeed = 0;
let timersSet = 0;
let randomState = 0;

/** @type {(seed: number, salt: number) => number} */
function mix(seed, salt) {
  let bits = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad) + Math.imul(salt, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** @param {string} text */
export const hashOf = (text) => [...text].reduce((hash, c) => mix(hash, c.charCodeAt(0)), 0);

/** @param {number} seed */
export function beginTask(seed) {
  taskSeed = seed;
  timersSet = 0;
  randomState = 0;
}

/** @type {(seed: number, turn: number) => void} */
export function beginTurn(seed, turn) {
  turnSeed = mix(seed, turn);
}

/** @param {number} salt */
export const seedInTurn = (salt) => mix(turnSeed, salt);

export const seedForTimer = () => mix(~taskSeed, ++timersSet);

export function installRandom() {
  const next = () => mix(taskSeed, ++randomState);
  Math.random = () => next() / 2 ** 32;
  crypto.getRandomValues = (array) => {
    if (!array) return array;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(next));
    return array;
  };
}
