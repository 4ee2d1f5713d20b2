// Reads each framed page as a visitor meets it, and replaces the body with what it saw, as JSON.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const text = (element) => element?.textContent ?? null;
const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
const visible = (element) => element.checkVisibility({ visibilityProperty: true });

const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });

/** WCAG's relative luminance of colours painted one over another. */
function luminance(colours) {
  for (const colour of colours) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
    (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const behind = (element) =>
  (element ? [...behind(element.parentElement), styleOf(element).backgroundColor] : ['white']);

function leastContrast(page) {
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  return Math.min(...all(page, 'body *').filter(hasText).filter(visible).map((element) => {
    const [back, ink] = [luminance(behind(element)), luminance([styleOf(element).color])];
    return (Math.max(back, ink) + 0.05) / (Math.min(back, ink) + 0.05);
  }));
}

/** The cells of a drawing by their mark, as [row, column]. */
function marks(svg) {
  const cells = {};
  for (const cell of all(svg, 'use')) {
    const place = [cell.y, cell.x].map((length) => length.baseVal.value / 10);
    (cells[cell.href.baseVal.slice(1)] ??= []).push(place);
  }
  return cells;
}

function finding(card) {
  const steps = card.querySelector('.steps');
  const shown = () => all(steps, '.frame').filter(visible).map((frame) => frame.dataset.step);
  const seen = { law: text(card.querySelector('h3')), text: text(card) };
  if (!steps) return seen;
  seen.boards = Object.fromEntries(all(steps, '.frame:last-child figure').map((figure) =>
    [text(figure.firstChild), marks(figure)]));
  seen.command = text(card.querySelector('.command code'));
  seen.sides = all(card, '.side').map((side) => all(side, '.engine b').map(text));
  seen.shown = { atFirst: shown() };
  const [previous, next, start] = all(steps, 'nav button');
  const press = (key) => start.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const actions = {
    previous: () => previous.click(),
    start: () => start.click(),
    beforeStart: () => previous.click(),
    next: () => next.click(),
    endKey: () => press('End'),
    leftKey: () => press('ArrowLeft'),
  };
  for (const [name, act] of start ? Object.entries(actions) : []) {
    act();
    seen.shown[name] = shown();
  }
  return seen;
}

function look(frame) {
  const page = frame.contentDocument;
  const seen = {
    firstLine: page.body.innerText.trim().split('\n')[0],
    text: text(page.body.firstElementChild),
    tags: [...new Set(all(page, 'body *').map((element) => element.localName))],
    attributes: [...new Set(all(page, 'body *').flatMap((each) => each.getAttributeNames()))],
    scripts: page.scripts.length,
    links: all(page, '[href], [src]').map((each) => each.getAttribute('href') ?? each.src),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    brightness: luminance(behind(page.body)),
    contrast: leastContrast(page),
    figures: all(page, '.marks g').map((g) => [g.id, g.querySelector('path')?.getAttribute('d')]),
    matrix: all(page, '.matrix tbody tr').map((row) =>
      [text(row.querySelector('.name')), ...all(row, '.status').map((s) => text(s.lastChild))]),
    situations: all(page, '.situations li').map((entry) => all(entry, 'span').map(text)),
    rates: all(page, '.rates').map((chart) => all(chart, '.rate').map((rate) =>
      [text(rate.querySelector('b')), rate.querySelector('.bar')?.offsetWidth ?? null])),
    charts: all(page, '.chart').map((chart) =>
      [text(chart.querySelector('strong')), ...all(chart, '.key li').map(text)]),
    findings: all(page, '.finding').map(finding),
  };
  page.querySelector('.theme').click();
  return { ...seen, switchedBrightness: luminance(behind(page.body)) };
}

addEventListener('load', () => {
  let seen;
  try {
    seen = Object.fromEntries(all(document, 'iframe').map((frame) => [frame.id, look(frame)]));
  } catch (error) {
    seen = { error: error.stack };
  }
  document.body.textContent = JSON.stringify(seen);
});
