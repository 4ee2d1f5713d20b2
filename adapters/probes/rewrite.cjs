// Puts a probe on every comparison and condition of a script. preload.cjs has the probes.
const { parse } = require('acorn');
const { createHash } = require('node:crypto');

/** @typedef {import('acorn').Node & Record<string, any>} Node */

const COMPARISONS = ['===', '!==', '==', '!=', '<', '<=', '>', '>='];
const SITES = 1 << 17;
const TURN = 'gridlawProbes.turns++';

/** @type {(node: Node) => Node[]} In the order of the source. */
const childrenOf = (node) => Object.values(node).flat()
  .filter((value) => typeof value?.type === 'string').sort((a, b) => a.start - b.start);

/** @type {(node: Node) => boolean} */
const isComparison = (node) =>
  node.type === 'BinaryExpression' && COMPARISONS.includes(node.operator);

/** @type {(node: Node) => boolean} Whether reading it out of turn changes nothing. */
const isPlain = (node) => ['Identifier', 'Literal', 'ThisExpression'].includes(node.type)
  || ((node.type === 'MemberExpression' || isComparison(node)) && childrenOf(node).every(isPlain));

/** @type {(node: Node) => boolean} */
const endsInComparison = (node) => isComparison(node.operator === '&&' ? node.right : node);

/** @type {(node: Node) => boolean} Whether it is a call that gives up at the first mismatch. */
const isSearch = (node) => ['every', 'some'].includes(node.callee?.property?.name);

/** @type {(node: Node) => boolean} Whether its truth is only that of its parts. */
const isConnective = (node) => node.type === 'ParenthesizedExpression'
  || ['!', '&&', '||'].includes(node.operator);

/**
 * @param {string} source
 * @param {'module' | 'script'} sourceType
 * @returns {string} The source as it was, if it is not JavaScript that the parser knows.
 */
function rewrite(source, sourceType) {
  // Modules are rewritten in a thread of their own, so no counter can be shared.
  let site = createHash('sha1').update(source).digest().readUInt16LE();
  const nextSite = () => 2 * site++ % SITES; // The odd ones are for bits.

  /** @type {(node: Node, tested: boolean) => string} `tested` if a branch goes by its truth. */
  const write = (node, tested) => {
    if (isComparison(node)) {
      const operands = [node.left, node.right].map((side) => write(side, false));
      return ` gridlawProbes['${node.operator}'](${nextSite()}, ${operands})`;
    }
    let text = '';
    let done = node.start;
    for (const child of childrenOf(node)) {
      if (child.start < done) continue; // The key and the value of {a} are one word.
      text += source.slice(done, child.start) + writeChild(node, child, tested);
      done = child.end;
    }
    text += source.slice(done, node.end);
    const searches = isSearch(node) && !text.includes('?.'); // A probe would cut such a chain.
    return (tested || searches) && !isConnective(node) && node.type !== 'Literal'
      ? ` gridlawProbes.test(${nextSite()}, gridlawProbes.turns, (${text}))` : text;
  };

  /** @type {(node: Node, child: Node, tested: boolean) => string} */
  const writeChild = (node, child, tested) => {
    const decides = child === node.test ? node.type !== 'SwitchCase'
      : isConnective(node) && (tested || child === node.left);
    const text = write(child, decides);
    if (child === node.body && /^(For|While|DoWhile)/.test(node.type)) return `{${TURN}; ${text}}`;
    if (node.operator === '&&' && child === node.left && endsInComparison(child)
        && endsInComparison(node) && isPlain(node.right)) {
      const later = source.slice(node.right.start, node.right.end);
      return ` gridlawProbes.given(${nextSite()}, gridlawProbes.turns, (${text}), () => ${later})`;
    }
    const isProgress = node.type === 'ReturnStatement' || (child === node.body && node.expression)
      || (node.operator === '&&' && child === node.right);
    return isProgress ? `(${TURN}, ${text})` : text;
  };

  try {
    const tree = parse(source, {
      ecmaVersion: 'latest', sourceType, preserveParens: true, allowReturnOutsideFunction: true,
    });
    return write({ ...tree, start: 0, end: source.length }, false);
  } catch {
    return source;
  }
}

/** @type {(file: string) => boolean} */
const isAuthors = (file) => !/node_modules|\bgridlaw\.mjs$/.test(file) && !file.includes(__dirname);

module.exports = { SITES, isAuthors, rewrite };
