import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showNumber, showTime } from '../../../core/base/values/display.ts';
import { Button } from '../../parts/Button.tsx';
import { call, markChanged } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { Select } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded, ProblemNote } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useAction } from '../../parts/use-action.ts';
import { useQuery } from '../../parts/use-query.ts';
import { FORMATS } from './ExportDialog.tsx';
import { openLines } from '../../parts/places/ledger.ts';
import { PeriodSelect } from './PeriodSelect.tsx';

type Journals = OutputOf<'ledger.journals'>;

const side = (dollars: string): string => (dollars === '0.00' ? '' : showMoney(dollars));

const Entries = ({ next, whyEmpty }: Pick<Journals, 'next' | 'whyEmpty'>): ReactNode => (
  <Table
    label="Entries of the next journal"
    rows={next.rows}
    empty={whyEmpty ?? undefined}
    columns={[
      { title: 'GL period', cell: ({ period }) => period },
      { title: 'Account', cell: ({ account }) => account },
      { title: 'Cost centre', cell: ({ costCentre }) => costCentre },
      { title: 'Lines', numeric: true, cell: ({ lines }) => showNumber(lines) },
      { title: 'Debit', numeric: true, cell: ({ debit }) => side(debit) },
      { title: 'Credit', numeric: true, cell: ({ credit }) => side(credit) },
    ]}
  />
);

const Written = ({ written, save }: Pick<Journals, 'written'> & { save(number: number): unknown }): ReactNode => (
  <Table
    label="Journals written"
    rows={written}
    empty="None yet."
    onOpen={({ number }) => openLines({ journal: String(number) })}
    columns={[
      { title: 'Journal', cell: ({ number }) => number },
      { title: 'GL period', cell: ({ period }) => period ?? 'Every period' },
      { title: 'By', cell: ({ by, at }) => `${by}, ${showTime(at)}` },
      { title: 'Lines', numeric: true, cell: ({ lines }) => showNumber(lines) },
      { title: 'Net', numeric: true, cell: ({ net }) => showMoney(net) },
      {
        title: '',
        width: 130,
        cell: ({ number }) => (
          <Button compact icon={Download} aria-label={`Save again: journal ${number}`} onClick={() => save(number)}>
            Save again
          </Button>
        ),
      },
    ]}
  />
);

export function JournalsTab(): ReactNode {
  const [period, setPeriod] = useState<string>();
  const [format, setFormat] = useState('csv');
  const query = useQuery('ledger.journals', { period }, { keep: true });
  /** With the stamp of the figures on screen it writes the next journal, and without one an old journal again. */
  const save = useAction(async (number: number, stamp?: string) => {
    if (stamp) await call('accounts.may', { command: 'ledger.journal' });
    await saveAs(`Save journal ${number}`, `journal-${number}.${format}`, (out) =>
      stamp
        ? call('ledger.journal', { out, period, stamp }).finally(markChanged)
        : call('ledger.journalAgain', { out, number }),
    );
  });
  const actions = ({ number, lines, net, stamp }: Journals['next']): ReactNode => (
    <>
      <PeriodSelect value={period} onChange={setPeriod} />
      <Select aria-label="Format" value={format} options={FORMATS} onChange={setFormat} />
      <Button
        variant="primary"
        disabled={lines === 0 || query.loading}
        busy={save.busy}
        onClick={() => save.run(number, stamp)}
      >
        Write {counted(lines, 'line')}, net {showMoney(net)}
      </Button>
    </>
  );
  return (
    <div className="stack padded">
      <ProblemNote problem={save.problem} />
      <Loaded query={query}>
        {({ next, written, whyEmpty }) => (
          <>
            <Card title={`Next: journal ${next.number}`} actions={actions(next)} flush>
              <Entries next={next} whyEmpty={whyEmpty} />
            </Card>
            <Card title="Written" flush>
              <Written written={written} save={save.run} />
            </Card>
          </>
        )}
      </Loaded>
    </div>
  );
}
