import { Undo2 } from 'lucide-react';
import { use, useMemo, useState, type ReactNode } from 'react';
import { counted, quoted } from '../../../../core/base/problem.ts';
import { Button, Link } from '../../../parts/Button.tsx';
import { useHotkey } from '../../../parts/hotkeys.ts';
import { SearchInput } from '../../../parts/inputs.tsx';
import { Card } from '../../../parts/layout.tsx';
import { Notice } from '../../../parts/states.tsx';
import { AddNamed, Choice, Remove } from '../boxes.tsx';
import { FaultContext, FaultOf } from '../faults.tsx';
import { at, type Part } from '../part.ts';
import { lookupArguments, type ModelTable, type TableRow } from '../shapes.ts';
import type { GridLine } from './grid-options.ts';
import { TableGrid } from './TableGrid.tsx';
import { useTableEdits, type GridCell } from './use-table-edits.ts';

const OWN_COLUMNS = ['from', 'to', 'value'];

const LASTS = [
  { value: 'day', label: 'A row lasts its day' },
  { value: 'month', label: 'A row lasts its month' },
];

const knownLines = new WeakMap<TableRow, Required<GridLine>>();

/** The grid draws again only the lines that are new objects. */
function lineOf(cells: TableRow, place: number): Required<GridLine> {
  const known = knownLines.get(cells);
  const line = known?.place === place ? known : { place, cells };
  knownLines.set(cells, line);
  return line;
}

function wrongCell(fault: string, table: string): { row: number; column?: string } | undefined {
  const found = fault.startsWith(table) && /^\.rows\[(\d+)\](?:\.(.+))?$/.exec(fault.slice(table.length));
  return found ? { row: Number(found[1]), column: found.at(2) } : undefined;
}

export default function TableCard({ name, table }: { name: string; table: Part<ModelTable> }): ReactNode {
  const { keys = [], rows } = table.value;
  const [search, setSearch] = useState('');
  const [visits, setVisits] = useState(0);
  const wrong = wrongCell(use(FaultContext)?.path ?? '', table.path ?? '');
  const { change, enter, entry, refusal, setRefusal, undo } = useTableEdits(table);
  useHotkey('mod+z', () => undo?.(), undo !== undefined);

  function onCells(text: string, isPaste: boolean, start?: GridCell): void {
    if (search && text.trim().includes('\n') && start && start.row < rows.length)
      setRefusal('Clear the search first: these would go over rows that it hides.');
    else void enter(text, isPaste, start);
  }
  const removeKey = (gone: string): void =>
    change({
      ...table.value,
      keys: keys.filter((key) => key !== gone),
      rows: rows.map((row) => Object.fromEntries(Object.entries(row).filter(([column]) => column !== gone))),
    });

  const lines = useMemo((): GridLine[] => {
    const all = rows.map(lineOf);
    const sought = search.toLowerCase();
    const found = sought
      ? all.filter(({ cells }) => Object.values(cells).join(' ').toLowerCase().includes(sought))
      : all;
    return [...found, { place: rows.length }];
  }, [rows, search]);
  const pasted = entry &&
    entry.rows.length > 1 && [
      `Pasted ${counted(entry.rows.length, 'row')}`,
      entry.replaced > 0 && `${entry.replaced} over others`,
      entry.titles && `without the titles ${entry.titles.join(', ')}`,
    ];

  const actions = (
    <>
      <SearchInput value={search} onChange={setSearch} />
      <Button compact variant="ghost" icon={Undo2} disabled={!undo} onClick={undo}>
        Undo
      </Button>
      <Button compact variant="ghost" disabled={rows.length === 0} onClick={() => change({ ...table.value, rows: [] })}>
        Clear
      </Button>
      <Remove what={`the table ${name}`} part={table} />
    </>
  );
  return (
    <Card
      className="table-card"
      title={<code className="truncate">LOOKUP({[name, ...lookupArguments(table.value)].join(', ')})</code>}
      actions={actions}
    >
      <div className="row wrap">
        <span className="field-label">Keys</span>
        {keys.map((key) => (
          <span key={key} className="row tight">
            {key} <Remove what={`the key ${key}`} part={{ set: () => removeKey(key) }} />
          </span>
        ))}
        <AddNamed
          what="a key"
          taken={[...keys, ...OWN_COLUMNS]}
          onName={(key) => change({ ...table.value, keys: [...keys, key] })}
        />
        <span className="grow" />
        <Choice
          bare
          label="How long a row with no end lasts"
          blank="A row lasts until the next"
          options={LASTS}
          part={at({ ...table, set: change }, 'lasts')}
        />
      </div>
      <TableGrid
        label={`Rows of ${name}`}
        columns={[...keys, ...OWN_COLUMNS]}
        {...{ lines, wrong, visits }}
        onCells={onCells}
        onRemove={(row) => change({ ...table.value, rows: rows.toSpliced(row, 1) })}
      />
      {refusal && <Notice tone="warning">{refusal}</Notice>}
      {entry?.doubts.map(({ text, taken, other, instead }) => (
        <Notice key={other} tone="warning">
          {quoted(text)} was read as {taken}.{' '}
          <Link onClick={() => entry.reread(instead)}>
            Read it as {other}
            {pasted && ', and the others alike'}
          </Link>
        </Notice>
      ))}
      <div className="row small" role="status">
        <span className="muted">
          {search && `${lines.length - 1} of `}
          {counted(rows.length, 'row')}.{' '}
          {pasted
            ? `${pasted.filter(Boolean).join(', ')}.`
            : !wrong && 'Type in a cell, or paste from Excel. The dates may be left out.'}
        </span>
        {wrong && (
          <Link
            onClick={() => {
              setSearch('');
              setVisits(visits + 1);
            }}
          >
            Row {wrong.row + 1}
            {wrong.column && `, ${wrong.column}`}
          </Link>
        )}
        <FaultOf part={table} />
      </div>
    </Card>
  );
}
