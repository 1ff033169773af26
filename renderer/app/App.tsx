import { Suspense, useEffect, type ReactNode } from 'react';
import { useHotkey } from '../parts/hotkeys.ts';
import { back, useNavigation } from '../parts/navigation.ts';
import { Loading } from '../parts/states.tsx';
import { useKeysHeld } from '../parts/type-ahead.ts';
import { useFrameDialog } from '../parts/workspace-actions.ts';
import { useWorkspace } from '../parts/workspace.ts';
import { About } from './About.tsx';
import { ACTIONS } from './commands.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Help } from './Help.tsx';
import { NameWorkspace } from './NameWorkspace.tsx';
import { Palette } from './Palette.tsx';
import { SCREENS } from './screens.ts';
import { Sidebar } from './Sidebar.tsx';
import { StatusBar } from './StatusBar.tsx';
import { Toasts } from './Toasts.tsx';

const DIALOGS = { palette: Palette, help: Help, about: About, name: NameWorkspace };

function Arriving(): ReactNode {
  useKeysHeld(true);
  return <Loading />;
}

export function App(): ReactNode {
  const { screen: id, params, visit } = useNavigation(({ place }) => place);
  const screen = SCREENS.find((candidate) => candidate.id === id) ?? SCREENS[0];
  const workspace = useWorkspace()?.name;
  const { open } = useFrameDialog();
  const FrameDialog = open && DIALOGS[open];

  useHotkey('mod+k', ACTIONS.palette);
  useHotkey('?', ACTIONS.help);
  useHotkey(['alt+ArrowLeft', 'mod+['], back);
  useEffect(() => {
    document.title = [screen.title, workspace, 'Tieout'].filter(Boolean).join(' · ');
  }, [screen, workspace]);

  return (
    <div className="frame">
      <Sidebar current={screen.id} />
      <main>
        <ErrorBoundary key={visit}>
          <Suspense fallback={<Arriving />}>
            <screen.component params={params as never} />
          </Suspense>
        </ErrorBoundary>
      </main>
      <StatusBar />
      {FrameDialog && <FrameDialog onClose={() => useFrameDialog.setState({ open: undefined })} />}
      <Toasts />
    </div>
  );
}
