import { Command } from 'cmdk';
import { ChevronRight, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Keys } from '../parts/Button.tsx';
import { useScreenCommands } from '../parts/hotkeys.ts';
import { navigate, returnTo } from '../parts/navigation.ts';
import type { PaletteCommand } from '../parts/screen.ts';
import { attempt } from '../parts/toast.ts';
import { HELP_COMMANDS, WORKSPACE_COMMANDS } from './commands.ts';
import { screenKeys, SCREENS, SIDEBAR_SCREENS } from './screens.ts';

const GO_TO = SCREENS.map((screen): PaletteCommand => ({
  title: screen.title,
  icon: screen.icon,
  keys: SIDEBAR_SCREENS.includes(screen) ? screenKeys(SIDEBAR_SCREENS.indexOf(screen)) : undefined,
  run: () => returnTo(screen.id),
}));

const EVERYWHERE: [heading: string, commands: PaletteCommand[]][] = [
  ['Go to', GO_TO],
  ...SCREENS.map(({ title, icon, commands = [] }): [string, PaletteCommand[]] => [
    title,
    commands.map((command) => ({ icon, ...command })),
  ]),
  ['Workspace', WORKSPACE_COMMANDS],
  ['Help', HELP_COMMANDS],
];

const searchFor = (text: string): PaletteCommand => ({
  title: `Search everything for “${text}”`,
  icon: Search,
  run: () => navigate('search', { text }),
});

export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const { commands: here } = useScreenCommands();
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const [typed, setTyped] = useState('');
  const text = typed.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const groups = [['On this screen', here] as const, ...EVERYWHERE]
    .map(([heading, commands]) => ({
      heading,
      found: commands.filter(({ title }) => words.every((word) => `${heading} ${title}`.toLowerCase().includes(word))),
    }))
    .concat({ heading: 'Search', found: text === '' ? [] : [searchFor(text)] })
    .filter(({ found }) => found.length > 0);

  function close(): void {
    flushSync(onClose);
    opener?.focus();
  }

  return (
    <Command.Dialog
      open
      loop
      shouldFilter={false}
      vimBindings={false}
      label="Commands"
      overlayClassName="scrim"
      contentClassName="palette"
      onOpenChange={close}
    >
      <Command.Input
        placeholder="Type a command, a screen or an id"
        maxLength={500}
        value={typed}
        onValueChange={setTyped}
      />
      <Command.List>
        {groups.map(({ heading, found }) => (
          <Command.Group key={heading} heading={heading}>
            {found.map(({ title, icon: Icon = ChevronRight, keys, run }) => (
              <Command.Item
                key={title}
                value={`${heading} ${title}`}
                onSelect={() => {
                  close();
                  void attempt(run);
                }}
              >
                <Icon />
                <span className="grow truncate">{title}</span>
                {keys && <Keys keys={keys} />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command.Dialog>
  );
}
