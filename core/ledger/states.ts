/** Where a line stands. A held line stands under its reason. Workspaces store the index, so only add at the end. */
export const STATES = [
  'posted',
  'out_of_window',
  'no_initial',
  'in_dispute',
  'conflict',
  'superseded',
  'rejected',
  'dismissed',
  'invalid',
  /** A bill's line whose dollars are in no later amount of its chain, as those of a superseded line are. */
  'replaced',
] as const;

export type State = (typeof STATES)[number];
export type HoldReason = 'out_of_window' | 'no_initial' | 'in_dispute';
export type Status = Exclude<State, HoldReason | 'replaced'> | 'held';

export const isHeld = (state: State | undefined): state is HoldReason =>
  state === 'out_of_window' || state === 'no_initial' || state === 'in_dispute';

/** Whether the line is in the review list. */
export const isWaiting = (state: State | undefined): boolean => isHeld(state) || state === 'conflict';

/** Whether the line's dollars are pending or disputed. */
export const isUnposted = (state: State | undefined): boolean => isHeld(state) || state === 'rejected';

/** Whether the line may yet post. */
export const isOpen = (state: State | undefined): boolean => isWaiting(state) || state === 'rejected';

export const statusOf = (state: State): Status =>
  isHeld(state) ? 'held' : state === 'replaced' ? 'superseded' : state;
