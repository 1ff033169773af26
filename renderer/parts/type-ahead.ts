import { useLayoutEffect } from 'react';
import { hasOverlay, isKey, isTyping } from './hotkeys.ts';
import { whenIdle } from './idle.ts';

// Hands are faster than the core. A key pressed while the screen is still answering the last one would act on rows that
// are about to be replaced, so it waits its turn, and so does everything typed after it.

/** Time for the screen to draw an answer that has come. A slow machine takes longer, so the page must also fall idle. */
const MS_TO_SETTLE = 30;
/** By then the user has stopped expecting a key to act. */
const MOST_MS_HELD = 10_000;
const NEVER_HELD = /^(Shift|Control|Alt|AltGraph|Meta|Tab|Dead|Process|F\d+)$/;

let holds = 0;
const waiting: KeyboardEvent[] = [];

/** Makes keys wait until the function that it gives is called. */
export function holdKeys(): () => void {
  holds++;
  const releaseWhenIdle = (): void => whenIdle(() => holds--);
  return () => void requestAnimationFrame(() => setTimeout(releaseWhenIdle, MS_TO_SETTLE));
}

/** Makes keys wait until what has just happened is drawn. */
export const holdKeysUntilDrawn = (): void => holdKeys()();

export function useKeysHeld(isHeld: boolean): void {
  useLayoutEffect(() => (isHeld ? holdKeys() : undefined), [isHeld]);
}

/** Holds keys during some work. If it fails they are dropped, because they were meant for its outcome. */
export async function withKeysHeld<T>(work: () => Promise<T>): Promise<T> {
  const release = holdKeys();
  try {
    return await work();
  } catch (error) {
    waiting.length = 0;
    throw error;
  } finally {
    release();
  }
}

const isCharacter = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  key.length === 1 && !metaKey && ctrlKey === altKey;

/** The browser does nothing of its own for a key that a script sends, so this does the typing and the clicking. */
function press(held: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const event = new KeyboardEvent('keydown', held);
  if (!target.dispatchEvent(event)) return;
  if (target instanceof HTMLButtonElement && (event.key === 'Enter' || event.key === ' ')) target.click();
  if (!isTyping(event)) return;
  if (isCharacter(event)) document.execCommand('insertText', false, event.key);
  else if (event.key === 'Backspace') document.execCommand('delete');
  else if (isKey(event, 'mod+a')) document.execCommand('selectAll');
  else if (event.key === 'Enter' && target instanceof HTMLInputElement) target.form?.requestSubmit();
  else if (event.key === 'Enter') document.execCommand('insertLineBreak');
}

let timer: ReturnType<typeof setTimeout> | undefined;

function pressNext(): void {
  if (performance.now() - (waiting.at(0)?.timeStamp ?? Infinity) > MOST_MS_HELD) waiting.length = 0;
  const next = holds === 0 || hasOverlay() ? waiting.shift() : undefined;
  if (next) press(next);
  timer = waiting.length > 0 ? setTimeout(pressNext) : undefined;
}

function mustWait(event: KeyboardEvent): boolean {
  if (!event.isTrusted || event.key === undefined || NEVER_HELD.test(event.key)) return false;
  if (waiting.length > 0) return true;
  const actsOnRows =
    isCharacter(event) || ['ArrowDown', 'ArrowUp', 'mod+a', 'mod+z'].some((keys) => isKey(event, keys));
  return holds > 0 && actsOnRows && !isTyping(event) && !hasOverlay();
}

window.addEventListener(
  'keydown',
  (event) => {
    if (!mustWait(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) waiting.push(event);
    timer ??= setTimeout(pressNext);
  },
  { capture: true },
);

// Some text comes with no key of its own, such as a composed accent. It must not overtake the keys before it.
window.addEventListener(
  'beforeinput',
  (event) => {
    if (waiting.length === 0 || event.inputType !== 'insertText') return;
    event.preventDefault();
    for (const key of (event.data ?? '').split('')) waiting.push(new KeyboardEvent('keydown', { key, bubbles: true }));
  },
  { capture: true },
);

// After a click, the keys would land somewhere that they were not meant for.
window.addEventListener('pointerdown', () => void (waiting.length = 0), { capture: true });
