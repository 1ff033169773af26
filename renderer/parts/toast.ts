import { create } from 'zustand';
import { problemOf, type Problem } from '../../core/base/problem.ts';
import type { Tone } from './Badge.tsx';

export interface ToastAction {
  label: string;
  run(): void;
}

interface ToastOptions {
  tone?: Tone;
  detail?: string;
  action?: ToastAction;
}

export interface Toast extends ToastOptions {
  id: number;
  text: string;
}

const MOST_AT_ONCE = 3;
let lastId = 0;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** Says briefly that something is done. A problem belongs in place, where there is a place. */
export function toast(text: string, options: ToastOptions = {}): number {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.text !== text), { id: ++lastId, text, ...options }].slice(-MOST_AT_ONCE),
  }));
  return lastId;
}

export const dismissToast = (id: number): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));

export function toastProblem({ code, file, cause, remedy }: Problem): void {
  if (code === 'job.cancelled') toast(cause, { tone: 'info' });
  else toast(file ? `${file}: ${cause}` : cause, { tone: 'critical', detail: remedy });
}

/** Runs work that has no place of its own on the screen, such as a menu item's, and reports a refusal as a toast. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    toastProblem(problemOf(error));
  }
}
