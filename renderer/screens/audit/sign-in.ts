import { create } from 'zustand';
import { recoverFrom } from '../../shared/call.ts';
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

export async function requireSignIn(): Promise<boolean> {
  const { info } = useWorkspaceState.getState();
  return !info?.accountsOn || info.signedIn || askToSignIn();
}

recoverFrom('account.signIn', askToSignIn);
