import { useLayoutEffect, useRef, type RefObject } from 'react';

/** On arrival, gives the keys to the current row of the element's tables, or else to the first. */
export function useRowFocus(): RefObject<HTMLDivElement | null> {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const rowWhere = (test: string) => holder.current?.querySelector<HTMLElement>(`tbody tr${test}`);
    (rowWhere('[aria-current=true]') ?? rowWhere('[tabindex]'))?.focus();
  }, []);
  return holder;
}
