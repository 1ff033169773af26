import { Bookmark, BookmarkPlus, ChevronDown, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { View } from '../../../core/present/views/view.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useCommand } from '../../parts/hotkeys.ts';
import { Field, Input } from '../../parts/inputs.tsx';
import { Menu } from '../../parts/Menu.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { useQuery } from '../../parts/use-query.ts';

/** Filters and sorts kept in the workspace under a name, for every run of one matcher. */
export function SavedViews({ view, ...owner }: { model: string; matcher: string; view: View }): ReactNode {
  const saved = useQuery('results.views', owner).data ?? [];
  const [name, setName] = useState<string>();
  const current = saved.find((one) => JSON.stringify(one.view) === JSON.stringify(view));
  const save = { title: 'Save this view…', icon: BookmarkPlus, run: () => setName(current?.name ?? '') };
  useCommand(save);
  const items = [
    ...saved.map((one) => ({ title: one.name, icon: Bookmark, run: () => updateParams({ view: one.view }) })),
    saved.length > 0 && ('line' as const),
    save,
    current && {
      title: `Delete “${current.name}”`,
      icon: Trash2,
      danger: true,
      run: () => call('results.saveView', { ...owner, name: current.name, view: null }),
    },
  ];
  return (
    <>
      <Menu align="start" items={items}>
        <Button variant="ghost" icon={Bookmark}>
          {current?.name ?? 'Saved views'} <ChevronDown />
        </Button>
      </Menu>
      {name !== undefined && (
        <ConfirmDialog
          title="Save this view"
          confirm={saved.some((one) => one.name === name.trim()) ? 'Replace' : 'Save'}
          disabled={name.trim() === ''}
          onClose={() => setName(undefined)}
          onConfirm={() => call('results.saveView', { ...owner, name, view })}
        >
          <Field label="Name" hint={`Its filters, search and sort are kept for every run of ${owner.model}.`}>
            <Input maxLength={80} value={name} onChange={setName} />
          </Field>
        </ConfirmDialog>
      )}
    </>
  );
}
