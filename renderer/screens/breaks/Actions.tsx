import {
  Check,
  CircleDot,
  Ellipsis,
  Link2,
  MessageSquarePlus,
  Package,
  Scale,
  Search,
  Undo2,
  UserRound,
  Wand2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { Menu } from '../../parts/Menu.tsx';
import type { PaletteCommand } from '../../parts/screen.ts';
import { attempt } from '../../parts/toast.ts';
import type { Verb } from './ActionDialog.tsx';
import { undoLatest } from '../../parts/breaks/changes.ts';

interface Props {
  enabled: boolean;
  act(verb: Verb): Promise<void>;
}

function Bound({ command, enabled }: { command: PaletteCommand; enabled: boolean }): ReactNode {
  useCommand({ ...command, run: () => attempt(command.run) }, enabled);
  return null;
}

/** Each acts on the selection, or else on the current break. */
export function Actions({ enabled, act }: Props): ReactNode {
  const commands: PaletteCommand[] = [
    { title: 'Note', icon: MessageSquarePlus, keys: 'n', run: () => act('note') },
    { title: 'Accept', icon: Check, keys: 'a', run: () => act('accepted') },
    { title: 'Assign an owner', icon: UserRound, keys: 'o', run: () => act('assign') },
    { title: 'Mark as investigating', icon: Search, keys: 'i', run: () => act('investigating') },
    { title: 'Mark as disputed', icon: Scale, run: () => act('disputed') },
    { title: 'Reopen', icon: CircleDot, keys: 'r', run: () => act('open') },
    { title: 'Preview the fix for its cause', icon: Wand2, keys: 'shift+f', run: () => act('fix') },
    { title: 'Match by hand', icon: Link2, keys: 'm', run: () => act('match') },
    { title: 'Make a dispute package', icon: Package, keys: 'p', run: () => act('package') },
  ];
  // The last change may have emptied the list, so this needs no current break.
  const undoing = { title: 'Undo my latest change', icon: Undo2, keys: 'mod+z', run: undoLatest };
  useCommand(undoing);
  return (
    <>
      {commands.map((command) => (
        <Bound key={command.title} command={command} enabled={enabled} />
      ))}
      {commands.slice(0, 2).map(({ title, icon, keys, run }) => (
        <Button key={title} icon={icon} keys={keys} disabled={!enabled} onClick={() => attempt(run)}>
          {title}
        </Button>
      ))}
      <Menu items={enabled ? [...commands.slice(2), 'line', undoing] : [undoing]}>
        <Button icon={Ellipsis}>More</Button>
      </Menu>
    </>
  );
}
