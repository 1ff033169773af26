import { call } from '../../shared/call.ts';
import { attempt } from '../../shared/toast.ts';

/** Opens a decision once an approver has signed in, so that nobody types a reason only to be refused. */
export const asApprover = (open: () => void): Promise<void> =>
  attempt(() => call('accounts.may', { command: 'review.decide' }).then(open));
