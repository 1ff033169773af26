import { createContext, use, useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Fault } from './places.ts';

/** The draft's fault. The form marks it at the narrowest place on show that holds it. */
export const FaultContext = createContext<Fault | undefined>(undefined);

const useHolders = create<readonly string[]>(() => []);

const holds = (outer: string, inner: string): boolean =>
  inner.startsWith(outer) && /^$|^[.[]/.test(inner.slice(outer.length));

/** The fault, if this is the place to show it. */
export function useFaultAt(path: string | undefined): Fault | undefined {
  const fault = use(FaultContext);
  const held = fault && path && holds(path, fault.path) ? path : undefined;
  useEffect(() => {
    if (held === undefined) return undefined;
    useHolders.setState((paths) => [...paths, held], true);
    return () => useHolders.setState((paths) => paths.toSpliced(paths.indexOf(held), 1), true);
  }, [held]);
  return useHolders((paths) => held !== undefined && paths.every(({ length }) => length <= held.length))
    ? fault
    : undefined;
}

export const FaultText = ({ fault }: { fault: Fault | undefined }): ReactNode =>
  fault && <span className="model-fault small">{fault.text}</span>;

/** Where to show a fault of a part that has no box of its own, or whose box is out of sight. */
export const FaultOf = ({ part }: { part: { path?: string } }): ReactNode => (
  <FaultText fault={useFaultAt(part.path)} />
);
