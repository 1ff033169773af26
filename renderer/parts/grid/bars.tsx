import { Columns3, Copy, Download, FileSpreadsheet, FileText, ListFilter, LoaderCircle, X } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showNumber } from '../../../core/base/values/display.ts';
import type { Page } from '../../../core/present/views/view.ts';
import { Button, IconButton, Link } from '../Button.tsx';
import { useCommand } from '../hotkeys.ts';
import { SearchInput, Select } from '../inputs.tsx';
import { Menu, Popover } from '../Menu.tsx';
import { attempt } from '../toast.ts';
import { useGrid } from './context.ts';
import { FilterForm } from './FilterForm.tsx';
import type { Layout } from './use-layout.ts';
import { filterText, fullTitle } from './wording.ts';

const MS_AFTER_TYPING = 200;

function Search({ hotkeys, onLeave }: { hotkeys: boolean; onLeave(): void }): ReactNode {
  const { view, setView } = useGrid();
  const [typed, setTyped] = useState<string>();
  function search(text: string): void {
    setView({ ...view, search: text });
    setTyped(undefined);
  }
  const searchAfterPause = useEffectEvent(search);
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => searchAfterPause(typed), MS_AFTER_TYPING);
    return () => clearTimeout(timer);
  }, [typed]);
  const text = typed ?? view.search;
  return (
    <SearchInput
      hotkey={hotkeys}
      value={text}
      onChange={setTyped}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'ArrowDown' && !(event.key === 'Escape' && text === '')) return;
        event.preventDefault();
        // The next key must meet the rows of these words, not those from before the pause.
        if (typed !== undefined) search(typed);
        onLeave();
      }}
    />
  );
}

function FilterButton({
  hotkeys,
  focusedColumn,
}: {
  hotkeys: boolean;
  focusedColumn(): string | undefined;
}): ReactNode {
  const { columns } = useGrid();
  const [chosen, setChosen] = useState<string>();
  const open = (): void => setChosen(focusedColumn() ?? '');
  useCommand({ title: 'Filter by a column', icon: ListFilter, keys: 'f', run: open }, hotkeys);
  const column = columns.find(({ id }) => id === chosen) ?? columns.at(0);
  return (
    <Popover
      label="Filter"
      align="end"
      trigger={<IconButton icon={ListFilter} label="Filter" keys="f" disabled={!column} />}
      open={chosen !== undefined}
      onOpenChange={(isOpen) => (isOpen ? open() : setChosen(undefined))}
    >
      {column && (
        <div className="stack grid-filter-form">
          <Select
            aria-label="Column"
            value={column.id}
            options={columns.map((each) => ({ value: each.id, label: fullTitle(each) }))}
            onChange={setChosen}
          />
          <FilterForm key={column.id} column={column} onDone={() => setChosen(undefined)} />
        </div>
      )}
    </Popover>
  );
}

interface ToolbarProps {
  layout: Layout;
  hotkeys: boolean;
  actions: ReactNode;
  focusedColumn(): string | undefined;
  focusRows(): void;
  copy(): Promise<void>;
  exportAs: ((format: 'xlsx' | 'csv') => unknown) | undefined;
  children: ReactNode;
}

export function Toolbar({
  layout,
  hotkeys,
  actions,
  focusedColumn,
  focusRows,
  copy,
  exportAs,
  children,
}: ToolbarProps): ReactNode {
  const { selection } = useGrid().selecting;
  const copying = { title: `Copy ${selection ? 'the selection' : 'these rows'} for Excel`, icon: Copy, run: copy };
  const workbook = {
    title: 'Export these rows as XLSX…',
    icon: FileSpreadsheet,
    run: () => attempt(() => exportAs?.('xlsx')),
  };
  const text = { title: 'Export these rows as CSV…', icon: FileText, run: () => attempt(() => exportAs?.('csv')) };
  useCommand(copying, hotkeys);
  useCommand(workbook, hotkeys && exportAs !== undefined);
  useCommand(text, hotkeys && exportAs !== undefined);
  const switches = layout.columns.map((column) => ({
    title: fullTitle(column),
    checked: !column.hidden,
    run: () => layout.setHidden(column.id, !column.hidden),
  }));
  return (
    <div className="toolbar grid-toolbar">
      <div className="row wrap grow">{children}</div>
      {actions}
      <Search hotkeys={hotkeys} onLeave={focusRows} />
      <div className="row grid-tools">
        <FilterButton hotkeys={hotkeys} focusedColumn={focusedColumn} />
        <Menu items={[{ title: 'Reset the columns', run: layout.reset }, 'line', ...switches]}>
          <IconButton icon={Columns3} label="Columns" />
        </Menu>
        <Menu items={[copying, exportAs && workbook, exportAs && text]}>
          <IconButton icon={Download} label="Copy or export" />
        </Menu>
      </div>
    </div>
  );
}

/** One reason why rows are hidden. */
export interface Narrowing {
  text: string;
  remove(): void;
}

/** Says what is hidden and what is selected. */
export function Footer({
  page,
  loading,
  narrowedBy,
  children,
}: {
  page: Page | undefined;
  loading: boolean;
  narrowedBy: Narrowing | undefined;
  children: ReactNode;
}): ReactNode {
  const { columns, view, setView, selecting } = useGrid();
  const { selection } = selecting;
  const reasons = view.filters.map((filter): Narrowing => ({
    text: filterText(
      filter,
      columns.find(({ id }) => id === filter.column),
    ),
    remove: () => setView({ ...view, filters: view.filters.filter((other) => other !== filter) }),
  }));
  if (view.search !== '')
    reasons.push({ text: `Contains “${view.search}”`, remove: () => setView({ ...view, search: '' }) });
  return (
    <div className="grid-footer">
      <span className="grid-count" role="status">
        {page && `${page.shown === page.all ? '' : `${showNumber(page.shown)} of `}${counted(page.all, 'row')}`}
      </span>
      {[...(narrowedBy ? [narrowedBy] : []), ...reasons].map(({ text, remove }, place) => (
        <button key={place} type="button" className="grid-reason" title={`Remove: ${text}`} onClick={remove}>
          <span className="truncate">{text}</span>
          <X />
        </button>
      ))}
      {reasons.length > 1 && <Link onClick={() => setView({ ...view, filters: [], search: '' })}>Clear all</Link>}
      {loading && (
        <span className="grid-busy">
          <LoaderCircle className="spin" />
        </span>
      )}
      <span className="grow" />
      {children}
      {selection && page && (
        <>
          <strong>{showNumber(selection.count)} selected</strong>
          {selection.count < page.shown && (
            <Link onClick={selecting.selectAll}>Select all {showNumber(page.shown)}</Link>
          )}
          <Button variant="ghost" compact onClick={selecting.clear}>
            Deselect
          </Button>
        </>
      )}
    </div>
  );
}
