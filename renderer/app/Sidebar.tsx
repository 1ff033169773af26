import { ChevronsUpDown, Command, House, PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Keys } from '../parts/Button.tsx';
import { classes } from '../parts/classes.ts';
import { usePreference } from '../parts/drafts.ts';
import { showKeys, useHotkey } from '../parts/hotkeys.ts';
import { Menu } from '../parts/Menu.tsx';
import { navigate, returnTo, type ScreenId } from '../parts/navigation.ts';
import type { ScreenDefinition } from '../parts/screen.ts';
import { useWorkspace } from '../parts/workspace.ts';
import { ACTIONS, WORKSPACE_COMMANDS } from './commands.ts';
import { screenKeys, SIDEBAR_SCREENS } from './screens.ts';

const GROUPS = ['Every day', 'The books', 'Reference'];
const groupOf = ({ order }: ScreenDefinition): string => GROUPS[Math.floor(order / 100) - 1];

function ScreenLink(props: { screen: ScreenDefinition; keys: string | undefined; isCurrent: boolean }): ReactNode {
  const { id, title, icon: Icon, badge: Badge } = props.screen;
  useHotkey(props.keys ?? [], () => returnTo(id));
  return (
    <button
      type="button"
      className="nav-item"
      aria-current={props.isCurrent ? 'page' : undefined}
      title={props.keys ? `${title} (${showKeys(props.keys)})` : title}
      onClick={() => returnTo(id)}
    >
      <Icon />
      <span className="nav-label grow truncate">{title}</span>
      <span className="nav-label">{Badge && <Badge />}</span>
    </button>
  );
}

export function Sidebar({ current }: { current: ScreenId }): ReactNode {
  const workspace = useWorkspace();
  const [isNarrow, setNarrow] = usePreference('sidebar.narrow', false);
  const toggleLabel = isNarrow ? 'Expand' : 'Collapse';
  useHotkey('mod+b', () => setNarrow(!isNarrow));
  const start = { title: 'Start and recent workspaces', icon: House, run: () => navigate('start') };
  return (
    <nav className={classes('sidebar', isNarrow && 'narrow')} aria-label="Screens">
      <Menu align="start" items={[start, 'line', ...WORKSPACE_COMMANDS]}>
        <button type="button" className="nav-item brand" title={workspace?.path}>
          <img src="/icon.svg" alt="" />
          <span className="nav-label grow">
            <strong>Tieout</strong>
            <span className="muted truncate">{workspace?.name ?? 'No workspace'}</span>
          </span>
          {!isNarrow && <ChevronsUpDown />}
        </button>
      </Menu>
      {SIDEBAR_SCREENS.map((screen, place) => (
        <Fragment key={screen.id}>
          {(place === 0 || groupOf(screen) !== groupOf(SIDEBAR_SCREENS[place - 1])) &&
            (isNarrow ? <hr /> : <span className="nav-group">{groupOf(screen)}</span>)}
          <ScreenLink screen={screen} keys={screenKeys(place)} isCurrent={screen.id === current} />
        </Fragment>
      ))}
      <span className="grow" />
      <button type="button" className="nav-item" title="Commands" onClick={ACTIONS.palette}>
        <Command />
        <span className="nav-label grow">Commands</span>
        <Keys keys="mod+k" />
      </button>
      <button type="button" className="nav-item" title={toggleLabel} onClick={() => setNarrow(!isNarrow)}>
        {isNarrow ? <PanelLeftOpen /> : <PanelLeftClose />}
        <span className="nav-label grow">{toggleLabel}</span>
        <Keys keys="mod+b" />
      </button>
    </nav>
  );
}
