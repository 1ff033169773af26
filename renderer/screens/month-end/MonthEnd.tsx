import { FileSpreadsheet, FileText, Lock, NotebookPen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../../parts/Badge.tsx';
import { CommandButton, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs, savePdf } from '../../parts/files.ts';
import { MonthSelect } from '../../parts/MonthSelect.tsx';
import { Card, Screen, Stat, Tabs } from '../../parts/layout.tsx';
import { CloseDialog } from '../../parts/ledger/CloseDialog.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Loaded } from '../../parts/states.tsx';
import { Table } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { DemoOffer } from './DemoOffer.tsx';
import { AccrualsTab, ActualTab } from './Figures.tsx';
import { JournalDialog } from './JournalDialog.tsx';
import { stepsOf, type ShownMonth } from './steps.ts';
import './month-end.css';

type MonthTab = 'checklist' | 'accruals' | 'actual';

const STATES = {
  done: <Badge tone="good">Done</Badge>,
  open: <Badge tone="warning">To do</Badge>,
  awaited: <Badge tone="info">Awaited</Badge>,
};

const show = (tab: MonthTab): void => updateParams({ tab });

function Totals({ accruals, figure, trueUp, closed }: ShownMonth): ReactNode {
  const { gaps, warnings, journalled, journals, next, parties } = accruals;
  const [billed, isDue] = [parties.filter(({ isBilled }) => isBilled).length, next.rows.length > 0];
  const doubt =
    gaps > 0
      ? `Without ${counted(gaps, 'day')} that lack a figure`
      : warnings.length > 0 && counted(warnings.length, 'warning');
  return (
    <div className="columns month-end-totals">
      <Stat
        label="The month's cost"
        value={showMoney(figure)}
        tone={doubt ? 'warning' : undefined}
        hint={doubt || 'At the best figures in hand'}
        onClick={() => show('accruals')}
      />
      <Stat
        label="Accrued"
        value={showMoney(journalled)}
        hint={journals.length > 0 ? `In ${counted(journals.length, 'journal')}` : 'No journal yet'}
        onClick={() => show('accruals')}
      />
      {closed ? (
        <Stat
          label="True-up"
          value={showMoney(trueUp, { signed: true }) || 'Awaited'}
          hint={`For ${billed} of ${counted(parties.length, 'party', 'parties')}, billed so far`}
          onClick={() => show('actual')}
        />
      ) : (
        <Stat
          label="Still to accrue"
          value={showMoney(next.net)}
          tone={isDue ? 'warning' : undefined}
          hint="Neither posted nor in a journal"
          onClick={() => show('accruals')}
        />
      )}
    </div>
  );
}

function Month({ shown, tab }: { shown: ShownMonth; tab: MonthTab }): ReactNode {
  const { month, closed, accruals } = shown;
  const [dialog, setDialog] = useState<'journal' | 'close'>();
  function open(which: 'journal' | 'close'): void {
    // A close would otherwise move the screen on to the next month.
    updateParams({ month });
    setDialog(which);
  }
  const steps = stepsOf(shown, () => open('journal'));
  const left = steps.filter(({ state }) => state === 'open').length;
  const tabs = [
    { id: 'checklist', title: 'Checklist', count: left || undefined },
    { id: 'accruals', title: 'Accruals' },
    { id: 'actual', title: 'True-up' },
  ] as const;
  return (
    <>
      <Tabs<MonthTab> label="Month-end" tabs={tabs} value={tab} onChange={show}>
        <div className="stack padded month-end">
          {tab === 'checklist' && (
            <>
              <DemoOffer {...shown} />
              <Totals {...shown} />
              <Card flush>
                <Table
                  label="Checklist"
                  rows={steps}
                  onOpen={(step) => step.go()}
                  columns={[
                    { title: 'State', width: 110, cell: ({ state }) => STATES[state] },
                    {
                      title: 'Step',
                      width: 210,
                      cell: ({ title, go }) => (
                        <Link tabIndex={-1} onClick={go}>
                          {title}
                        </Link>
                      ),
                    },
                    { title: 'Where it stands', cell: ({ detail }) => <span className="words">{detail}</span> },
                  ]}
                />
              </Card>
            </>
          )}
          {tab === 'accruals' && <AccrualsTab {...shown} />}
          {tab === 'actual' && <ActualTab {...shown} />}
        </div>
      </Tabs>
      <footer className="row month-end-foot">
        <span className="grow truncate muted">
          {closed
            ? `Closed by ${closed.by}, ${showTime(closed.at)}: ${closed.reason}`
            : left > 0
              ? `${counted(left, 'step')} still to do`
              : 'Ready to close'}
        </span>
        <CommandButton
          title="Journal the accruals"
          icon={NotebookPen}
          keys="a"
          disabled={closed !== null || accruals.next.rows.length === 0}
          run={() => open('journal')}
        />
        <CommandButton
          title={`Close ${month}`}
          icon={Lock}
          keys="c"
          primary
          disabled={closed !== null}
          run={() => open('close')}
        />
      </footer>
      {dialog === 'journal' && <JournalDialog month={month} onClose={() => setDialog(undefined)} />}
      {dialog === 'close' && <CloseDialog period={month} onClose={() => setDialog(undefined)} />}
    </>
  );
}

function PackButtons({ month }: { month: string }): ReactNode {
  const [title, name] = ['Save the month-end pack', `month-end-${month}`];
  return (
    <>
      <CommandButton
        title="Pack as a workbook"
        icon={FileSpreadsheet}
        keys="e"
        run={() => saveAs(title, `${name}.xlsx`, (out) => call('monthEnd.report', { month, out }))}
      />
      <CommandButton
        title="Pack as a PDF"
        icon={FileText}
        keys="p"
        run={async () => savePdf(title, `${name}.pdf`, await call('monthEnd.page', { month }))}
      />
    </>
  );
}

export function MonthEnd({ params }: { params: { month?: string; tab?: MonthTab } }): ReactNode {
  const query = useQuery('monthEnd.checklist', { month: params.month }, { keep: true });
  const { month, months = [], closed } = query.data ?? {};
  return (
    <Screen
      title="Month-end"
      detail={
        month && (
          <>
            <MonthSelect month={month} months={months} />
            {closed && <Badge icon={Lock}>Closed</Badge>}
          </>
        )
      }
      actions={month && <PackButtons month={month} />}
      fill
    >
      <Loaded query={query}>{(shown) => <Month shown={shown} tab={params.tab ?? 'checklist'} />}</Loaded>
    </Screen>
  );
}
