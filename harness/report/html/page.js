// Conveniences only: without this script the page shows every step, one under another.

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = document.createElement('button');
  element.type = 'button';
  element.textContent = label;
  element.addEventListener('click', action);
  return element;
}

/**
 * Shows one frame of a case at a time, starting with the one that fails.
 * @param {Element} steps
 */
function addStepper(steps) {
  const frames = /** @type {HTMLElement[]} */ ([...steps.querySelectorAll('.frame')]);
  if (frames.length < 2) return;
  const last = frames.length - 1;
  let current = last;

  const previous = button('← Previous', () => show(current - 1));
  const next = button('Next →', () => show(current + 1));
  const stops = frames.map(({ dataset }, index) =>
    button(`${dataset.step} ${dataset.verb}${index === last ? ' ✕' : ''}`, () => show(index)));

  /** @param {number} index */
  function show(index) {
    current = Math.max(0, Math.min(last, index));
    frames.forEach((frame, i) => frame.classList.toggle('away', i !== current));
    stops.forEach((stop, i) => stop.setAttribute('aria-current', i === current ? 'step' : 'false'));
    // A disabled button would drop the keyboard's focus.
    previous.setAttribute('aria-disabled', String(current === 0));
    next.setAttribute('aria-disabled', String(current === last));
  }

  const bar = document.createElement('nav');
  bar.setAttribute('aria-label', 'Steps');
  bar.append(previous, next, ...stops);
  bar.addEventListener('keydown', (event) => {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last };
    if (!(event.key in target)) return;
    event.preventDefault();
    show(target[/** @type {keyof target} */ (event.key)]);
    stops[current].focus();
  });
  steps.prepend(bar);
  steps.classList.add('stepping');
  show(last);
}

/** @param {Element} command */
function addCopyButton(command) {
  const code = /** @type {Element} */ (command.firstElementChild);
  const copy = button('Copy', async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? '');
      copy.textContent = 'Copied';
    } catch {
      copy.textContent = 'Selected'; // A page served without TLS has no clipboard.
    }
  });
  command.append(copy);
}

function addThemeButton() {
  const root = document.documentElement.style;
  const isDark = () => root.colorScheme === 'dark' ||
    (root.colorScheme === '' && matchMedia('(prefers-color-scheme: dark)').matches);
  const toggle = button('◐', () => { root.colorScheme = isDark() ? 'light' : 'dark'; });
  toggle.className = 'theme';
  toggle.title = toggle.ariaLabel = 'Switch between light and dark';
  document.querySelector('.verdict')?.append(toggle);
}

document.querySelectorAll('.steps').forEach(addStepper);
document.querySelectorAll('.command').forEach(addCopyButton);
addThemeButton();
