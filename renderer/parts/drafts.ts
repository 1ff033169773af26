import { useState } from 'react';
import { create } from 'zustand';
import { useWorkspaceState } from './workspace.ts';

type Setter<T> = (next: T | ((current: T) => T)) => void;

const useDrafts = create<{ drafts: ReadonlyMap<string, unknown> }>(() => ({ drafts: new Map() }));

/** Like `useState`, but kept under a name for each workspace, so that it survives navigation. */
export function useDraft<T>(name: string, initial: T): [value: T, set: Setter<T>, discard: () => void] {
  const key = `${useWorkspaceState(({ info }) => info?.path)}\n${name}`;
  const stored = useDrafts(({ drafts }) => drafts.get(key)) as T | undefined;
  const set: Setter<T | undefined> = (next) =>
    useDrafts.setState(({ drafts }) => {
      const current = (drafts.get(key) as T | undefined) ?? initial;
      return { drafts: new Map(drafts).set(key, next instanceof Function ? next(current) : next) };
    });
  return [stored ?? initial, set as Setter<T>, () => set(undefined)];
}

function recall<T>(name: string): T | undefined {
  return JSON.parse(localStorage.getItem(name) ?? 'null') ?? undefined;
}

/** Like `useState`, but kept on this computer across restarts. For layout and drafts, never for what is saved. */
export function usePreference<T>(name: string, initial: T): [value: T, set: (next: T) => void] {
  const [state, setState] = useState(() => ({ name, value: recall<T>(name) }));
  if (state.name !== name) setState({ name, value: recall<T>(name) });
  function set(value: T): void {
    localStorage.setItem(name, JSON.stringify(value));
    setState({ name, value });
  }
  return [state.value ?? initial, set];
}
