import { create } from 'zustand';
import { refuse } from '../../../core/problem.ts';
import { call, recoverFrom } from '../../shared/call.ts';
import { attempt, toast } from '../../shared/toast.ts';
import { useWorkspaceState } from '../../shared/workspace.ts';

/** While the sign-in dialog is open: how to tell whoever asked that it is over. */
export const useSignIn = create<{ finish?(isSignedIn: boolean): void }>(() => ({}));

export function askToSignIn(): Promise<boolean> {
  const earlier = useSignIn.getState().finish;
  return new Promise((resolve) =>
    useSignIn.setState({
      finish(isSignedIn) {
        earlier?.(isSignedIn);
        useSignIn.setState({ finish: undefined });
        resolve(isSignedIn);
      },
    }),
  );
}

/** Opens a decision once an approver has signed in, so that nobody types a reason only to be refused. */
export const asApprover = (open: () => void): Promise<void> =>
  attempt(async () => {
    const { info } = useWorkspaceState.getState();
    if (!info?.accountsOn) return open();
    if (!info.signedIn && !(await askToSignIn())) return undefined;
    const [{ user }, accounts] = await Promise.all([call('workspace.info', {}), call('accounts.list', {})]);
    if (accounts.find(({ name }) => name === user)?.role !== 'analyst') return open();
    const action = { label: 'Switch user', run: () => void askToSignIn() };
    return toast(`This needs an approver, and ${user} is an analyst`, { tone: 'warning', action });
  });

recoverFrom(
  'account.signIn',
  async () =>
    (await askToSignIn()) ||
    refuse({
      code: 'account.signIn',
      cause: 'Nothing was changed, because nobody is signed in.',
      remedy: 'Try again, and sign in.',
    }),
);
