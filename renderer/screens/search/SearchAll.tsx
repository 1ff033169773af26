import { Search, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName, showNumber } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, Link } from '../../parts/Button.tsx';
import { WHOLE_VIEW } from '../../parts/grid/types.ts';
import { SearchInput } from '../../parts/inputs.tsx';
import { Card, Screen } from '../../parts/layout.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded, Notice } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { StateBadge } from '../../parts/breaks/badges.tsx';
import { openBreak, openBreaks } from '../../parts/places/breaks.ts';
import { openResults } from '../../parts/places/results.ts';

const LONGEST_NOTE_SHOWN = 200;

function KeyAndNote({ item: { key, rowIds, notes } }: { item: OutputOf<'search.all'>['breaks'][number] }): ReactNode {
  const note = notes.at(-1)?.text ?? '';
  return (
    <>
      {Object.values(key).filter(Boolean).join(' · ')}
      {rowIds.length > 0 && <p className="muted small words">{rowIds.join(' · ')}</p>}
      {note && (
        <p className="muted small words">
          {note.length > LONGEST_NOTE_SHOWN ? `${note.slice(0, LONGEST_NOTE_SHOWN)}…` : note}
        </p>
      )}
    </>
  );
}

function Hits({ search, hits }: { search: string; hits: OutputOf<'search.all'> }): ReactNode {
  const { searched, runs, breaks, breakCount, ledgerLines } = hits;
  const view = { ...WHOLE_VIEW, search };
  if (runs.length + breakCount + ledgerLines === 0)
    return (
      <Empty icon={SearchX} title="Not found">
        {counted(searched, 'run was', 'runs were')} searched, with every break and every line of the ledger.
      </Empty>
    );
  const inFull = [...new Set(breaks.map(({ model }) => model))].map((model) => (
    <Button key={model} compact onClick={() => openBreaks({ model, shown: 'all', view })}>
      Open in {model}
    </Button>
  ));
  return (
    <>
      {ledgerLines > 0 && (
        <Notice>
          It is in{' '}
          <Link onClick={() => navigate('ledger', { tab: 'lines', view })}>
            {counted(ledgerLines, 'line')} of the ledger
          </Link>
          .
        </Notice>
      )}
      {breakCount > 0 && (
        <Card
          title={`${breaks.length < breakCount ? `The largest ${showNumber(breaks.length)} of ` : ''}${counted(breakCount, 'break')}`}
          actions={inFull}
          flush
        >
          <Table
            label="Breaks"
            rows={breaks}
            onOpen={({ model, id }) => openBreak(model, id)}
            columns={[
              { title: 'State', cell: ({ state }) => <StateBadge state={state} /> },
              { title: 'Status', cell: ({ status }) => showName(status) },
              { title: 'Key, ids and latest note', cell: (item) => <KeyAndNote item={item} /> },
              { title: 'First seen', cell: ({ firstSeen }) => <span className="num">{firstSeen}</span> },
              { title: 'Impact', numeric: true, cell: ({ impact }) => showMoney(impact) },
            ]}
          />
        </Card>
      )}
      <Card title={`In ${showNumber(new Set(runs.map(({ run }) => run)).size)} of ${counted(searched, 'run')}`} flush>
        <Table
          label="Runs"
          rows={runs}
          empty="No run has it."
          onOpen={({ run, matcher }) => openResults({ run, matcher, view, isExplaining: true })}
          columns={[
            { title: 'Date', cell: ({ date }) => date },
            {
              title: 'Run',
              cell: ({ run, whatIf, replaced }) => (
                <span className="row">
                  {run}
                  {(whatIf || replaced) && <Badge icon={null}>{whatIf ? 'What-if' : 'Replaced'}</Badge>}
                </span>
              ),
            },
            { title: 'Model', cell: ({ model, matcher }) => `${model} · ${matcher}` },
            {
              title: 'Lines',
              cell: ({ counts }) =>
                Object.entries(counts)
                  .map(([status, count]) => `${showNumber(count)} ${showName(status).toLowerCase()}`)
                  .join(', '),
            },
          ]}
        />
      </Card>
    </>
  );
}

export function SearchAll({ params: { text = '' } }: { params: { text?: string } }): ReactNode {
  const [typed, setTyped] = useState(text);
  const query = useQuery('search.all', text === '' ? undefined : { text }, { once: true });
  const form = (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        updateParams({ text: typed.trim() });
      }}
    >
      <SearchInput autoFocus placeholder="Trade id, party, node or note" value={typed} onChange={setTyped} />
      <Button type="submit" busy={query.loading}>
        Search
      </Button>
    </form>
  );
  return (
    <Screen title="Search" detail={form}>
      {text === '' && (
        <Empty icon={Search} title="Search everything">
          Every run, every break with its notes, and the ledger, from the workspace alone. A row must have all the
          words.
        </Empty>
      )}
      <Loaded query={query}>{(hits) => <Hits search={text} hits={hits} />}</Loaded>
    </Screen>
  );
}
