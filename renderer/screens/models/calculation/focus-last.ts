import { hasOverlay } from '../../../parts/hotkeys.ts';

/** Goes to a control of the item just added, once the dialog that asked its name has given the focus back. */
export function focusLast(control: string): void {
  requestAnimationFrame(() => {
    if (hasOverlay()) return focusLast(control);
    const item = [...document.querySelectorAll('.model-item')].at(-1);
    setTimeout(() => {
      item?.querySelector<HTMLElement>(control)?.focus();
      requestAnimationFrame(() => item?.scrollIntoView({ block: 'nearest' }));
    });
  });
}
