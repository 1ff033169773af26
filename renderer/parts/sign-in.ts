import { create } from 'zustand';
import { refuse } from '../../core/base/problem.ts';
import { recoverFrom } from './call.ts';
import { useWorkspaceState } from './workspace.ts';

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

/** Changes whenever someone else is at the window. */
export const usePerson = (): string => useWorkspaceState(({ info }) => `${info?.signedIn} ${info?.user}`);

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
