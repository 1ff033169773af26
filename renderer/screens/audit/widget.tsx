import { LogIn, LogOut, UserRound, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { Field, Input } from '../../parts/inputs.tsx';
import { Menu } from '../../parts/Menu.tsx';
import { navigate } from '../../parts/navigation.ts';
import type { Widget } from '../../parts/screen.ts';
import { askToSignIn, useSignIn } from '../../parts/sign-in.ts';
import { useWorkspace } from '../../parts/workspace.ts';

function SignInDialog({ accountsOn, finish }: { accountsOn: boolean; finish(isSignedIn: boolean): void }): ReactNode {
  const [name, setName] = useState('');
  const [passphrase, setPassphrase] = useState('');
  async function signIn(): Promise<void> {
    await call('accounts.signIn', { name, passphrase });
    finish(true);
  }
  return (
    <ConfirmDialog
      title={accountsOn ? 'Sign in' : 'Switch user'}
      width={380}
      confirm={accountsOn ? 'Sign in' : 'Switch'}
      disabled={name.trim() === ''}
      onConfirm={signIn}
      onClose={() => finish(false)}
    >
      <Field label="Name" hint={!accountsOn && 'Without accounts, the log marks this name as unverified.'}>
        <Input value={name} onChange={setName} />
      </Field>
      {accountsOn && (
        <Field label="Passphrase">
          <Input type="password" value={passphrase} onChange={setPassphrase} />
        </Field>
      )}
    </ConfirmDialog>
  );
}

function User(): ReactNode {
  const { user, accountsOn = false, signedIn = false } = useWorkspace() ?? {};
  const { finish } = useSignIn();
  const isNobody = accountsOn && !signedIn;
  const signIn = { title: isNobody ? 'Sign in' : 'Switch user', icon: LogIn, run: askToSignIn };
  const signOut = { title: 'Sign out', icon: LogOut, run: () => call('accounts.signOut', {}) };
  const manage = { title: 'Accounts', icon: Users, run: () => navigate('audit', { tab: 'accounts' }) };
  useCommand(signIn);
  useCommand(signOut, signedIn);
  return (
    <>
      <Menu items={[signIn, signedIn && signOut, manage]}>
        <Button variant="ghost" compact icon={UserRound} title="Who is working">
          {isNobody ? 'Not signed in' : (user ?? 'Nobody')}
        </Button>
      </Menu>
      {finish && <SignInDialog accountsOn={accountsOn} finish={finish} />}
    </>
  );
}

export const widget: Widget = { order: 10, component: User };
