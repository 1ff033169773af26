import type { ReactNode } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { showKeys } from '../parts/hotkeys.ts';
import { useNavigation } from '../parts/navigation.ts';
import { SCREENS } from './screens.ts';

type Section = { title: string; keys?: [keys: string, does: string][] };

const EVERYWHERE: Section = {
  title: 'Everywhere',
  keys: [
    ['mod+k', 'Every command'],
    ['mod+1', 'First screen, and so on down'],
    ['alt+ArrowLeft', 'Back'],
    ['mod+b', 'Collapse the sidebar'],
    ['mod+Enter', 'Confirm a dialog'],
    ['Escape', 'Close a dialog or panel'],
    ['?', 'This list'],
  ],
};

const GRID: Section = {
  title: 'In a grid',
  keys: [
    ['j ArrowDown', 'Next row'],
    ['k ArrowUp', 'Previous row'],
    ['Enter', 'Open the row; on a header, sort'],
    ['x Space', 'Select the row'],
    ['mod+a', 'Select all that match the filter'],
    ['mod+c', 'Copy the selection, or the cell'],
    ['/', 'Search'],
    ['f', 'Filter by the current column'],
  ],
};

export function Help({ onClose }: { onClose(): void }): ReactNode {
  const current = useNavigation(({ place }) => place.screen);
  const here = SCREENS.filter(({ id }) => id === current);
  const elsewhere = SCREENS.filter(({ id }) => id !== current);
  return (
    <Dialog title="Keys" width={720} onClose={onClose}>
      <div className="help" tabIndex={0} style={{ outline: 'none' }}>
        {[...here, EVERYWHERE, GRID, ...elsewhere].map(
          ({ title, keys = [] }: Section) =>
            keys.length > 0 && (
              <section key={title}>
                <h3>{title}</h3>
                {keys.map(([choices, does]) => (
                  <p key={choices + does} className="row tight">
                    <span className="grow muted">{does}</span>
                    {choices.split(' ').map((choice) => (
                      <kbd key={choice}>{showKeys(choice)}</kbd>
                    ))}
                  </p>
                ))}
              </section>
            ),
        )}
      </div>
    </Dialog>
  );
}
