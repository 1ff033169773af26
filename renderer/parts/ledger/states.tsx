import type { ReactNode } from 'react';
import type { State } from '../../../core/ledger/states.ts';
import { Badge, type Tone } from '../Badge.tsx';

/** Each state of a line: its name, its tone, and why a line is in it. */
export const STATE_WORDS: Record<State, { name: string; tone: Tone; why: string }> = {
  posted: { name: 'Posted', tone: 'good', why: 'Its change is in the books.' },
  out_of_window: { name: 'Late', tone: 'warning', why: 'It came after its revision window had closed.' },
  no_initial: { name: 'No initial', tone: 'warning', why: 'It revises a chain in which nothing has posted.' },
  in_dispute: { name: 'In dispute', tone: 'warning', why: 'An earlier revision of this chain was rejected.' },
  conflict: { name: 'Conflict', tone: 'critical', why: 'The chain has this sequence with another amount.' },
  superseded: { name: 'Superseded', tone: 'neutral', why: 'A later or rival statement has posted in its place.' },
  replaced: {
    name: 'Replaced',
    tone: 'neutral',
    why: 'A later issue of its bill stands, or the line was stated again on top of a bill that came after it.',
  },
  rejected: { name: 'Rejected', tone: 'critical', why: 'It posts nothing, and its dollars are in dispute.' },
  dismissed: { name: 'Dismissed', tone: 'neutral', why: 'It was a conflict, and was turned down.' },
  invalid: { name: 'Invalid', tone: 'critical', why: 'It could not be read. Correct the file and import it again.' },
};

export const stateName = (state: string): string => STATE_WORDS[state as State]?.name ?? state;

export const LineBadge = ({ state }: { state: string }): ReactNode =>
  state !== '' && <Badge tone={STATE_WORDS[state as State].tone}>{stateName(state)}</Badge>;

export const sequenceName = (seq: number): string => (seq === 0 ? 'Initial' : `Revision ${seq}`);
