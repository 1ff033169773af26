import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { create } from 'zustand';
import type { PaletteCommand } from './screen.ts';

const IS_MAC = navigator.userAgent.includes('Macintosh');
const TYPING = 'textarea, select, [contenteditable=true], input:not([type=checkbox], [type=radio])';
/** A list that only chooses what a screen shows keeps the focus after a click, and must not swallow the screen's keys. */
const VIEW_CHOICE = '.screen-header select, .toolbar select';
const EDITING_KEYS = ['mod+a', 'mod+c', 'mod+z'];

/** Keys are written as `n`, `?`, `Escape`, `shift+a`, `alt+ArrowLeft` or `mod+k`, where `mod` is Ctrl or Command. */
export function isKey(event: KeyboardEvent, keys: string): boolean {
  const modifiers = keys.split('+');
  const key = modifiers.pop() ?? '';
  // Whether a digit or a sign needs Shift depends on the keyboard.
  const isSign = /^[^a-z ]$/i.test(key);
  return (
    event.key?.toLowerCase() === key.toLowerCase() &&
    (IS_MAC ? event.metaKey : event.ctrlKey) === modifiers.includes('mod') &&
    event.altKey === modifiers.includes('alt') &&
    (isSign || event.shiftKey === modifiers.includes('shift'))
  );
}

export const isTyping = ({ target, key }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches(TYPING) && !(key?.length === 1 && target.matches(VIEW_CHOICE));

export const hasOverlay = (): boolean => document.querySelector('[role=dialog], [role=menu]') !== null;

/** Acts on a key anywhere on the screen, but not under a dialog or menu, nor on one that types or edits text. */
export function useHotkey(keys: string | readonly string[], act: () => unknown, enabled = true): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const pressed = [keys].flat().find((candidate) => isKey(event, candidate));
    if (!enabled || pressed === undefined || event.defaultPrevented || hasOverlay()) return;
    if (isTyping(event) && (!pressed.startsWith('mod+') || EDITING_KEYS.includes(pressed))) return;
    event.preventDefault();
    act();
  });
  // Before the paint, so that whatever can be seen already takes its key.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

export const useScreenCommands = create<{ commands: PaletteCommand[] }>(() => ({ commands: [] }));

/** Offers a command in the palette while the component is on screen, and binds its `keys` if it has any. */
export function useCommand({ title, icon, keys, run }: PaletteCommand, enabled = true): void {
  const runLatest = useEffectEvent(run);
  useHotkey(keys ?? [], run, enabled);
  useEffect(() => {
    if (!enabled) return undefined;
    const command = { title, icon, keys, run: (): unknown => runLatest() };
    useScreenCommands.setState(({ commands }) => ({ commands: [...commands, command] }));
    return () => useScreenCommands.setState(({ commands }) => ({ commands: commands.filter((c) => c !== command) }));
  }, [title, icon, keys, enabled]);
}

const KEY_NAMES = new Map([
  ['mod', IS_MAC ? '⌘' : 'Ctrl'],
  ['alt', IS_MAC ? '⌥' : 'Alt'],
  ['Escape', 'Esc'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
]);

/** `mod+k` as `Ctrl K`. */
export const showKeys = (keys: string): string =>
  keys
    .split('+')
    .map((key) => KEY_NAMES.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1))
    .join(' ');
