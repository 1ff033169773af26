import { FilePlus2, Handshake } from 'lucide-react';
import type { ReactNode } from 'react';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import type { CheckoutBoard, CheckoutRow, CheckoutState } from '../../../core/desk/checkout/board.ts';
import { Button, CommandButton } from '../../parts/Button.tsx';
import { Card, Screen, Stat } from '../../parts/layout.tsx';
import { MonthSelect } from '../../parts/MonthSelect.tsx';
import { navigate, updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded, Notice } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { Counterparty } from './Counterparty.tsx';
import { dollars, Standing, STATE_LOOKS } from './looks.tsx';
import { useAddInvoices } from './use-add-invoices.tsx';
import { useRowFocus } from './use-row-focus.ts';
import './checkout.css';

interface Params {
  month?: string;
  counterparty?: string;
  /** The counterparty that was last open. */
  current?: string;
  only?: CheckoutState;
}

const MOST_CAUTIONS = 3;

const COLUMNS: TableColumn<CheckoutRow>[] = [
  { title: 'Counterparty', cell: ({ counterparty }) => <strong>{counterparty}</strong> },
  { title: 'State', cell: (party) => <Standing party={party} /> },
  { title: 'Deals', numeric: true, cell: ({ deals }) => showNumber(deals) },
  { title: 'Our net', numeric: true, cell: ({ net }) => dollars(net) },
  { title: 'Invoiced', numeric: true, cell: ({ hasInvoice, invoiced }) => hasInvoice && dollars(invoiced) },
  { title: 'Difference', numeric: true, cell: ({ difference }) => showMoney(difference, { signed: true }) },
  { title: 'Payable', numeric: true, cell: ({ payable }) => showMoney(payable) },
  { title: 'Due', numeric: true, cell: ({ due }) => due },
];

function Month({ board, current, only }: Params & { board: CheckoutBoard }): ReactNode {
  const list = useRowFocus();
  const cautions = board.counterparties.flatMap((one) => one.cautions.map((text) => `${one.counterparty}: ${text}`));
  function open({ counterparty }: CheckoutRow): void {
    updateParams({ current: counterparty });
    navigate('checkout', { month: board.month, counterparty, only });
  }
  return (
    <>
      <div className="columns checkout-figures">
        {board.states.map(({ state, count, net }) => (
          <Stat
            key={state}
            label={STATE_LOOKS[state].title}
            tone={count > 0 ? STATE_LOOKS[state].tone : undefined}
            value={showNumber(count)}
            hint={count === 0 ? 'None' : net === null ? 'Net not known' : `Our net: ${showMoney(net)}`}
            onClick={() => updateParams({ only: only === state ? undefined : state })}
          />
        ))}
      </div>
      {cautions.length > 0 && (
        <Notice tone="warning">
          {cautions.slice(0, MOST_CAUTIONS).map((text) => (
            <p key={text}>{text}</p>
          ))}
          {cautions.length > MOST_CAUTIONS && (
            <p>And {cautions.length - MOST_CAUTIONS} more, each under its counterparty.</p>
          )}
        </Notice>
      )}
      <Card
        flush
        title={only ? STATE_LOOKS[only].title : 'Counterparties'}
        actions={
          <>
            <span className="muted small">Positive when we pay, negative when they do</span>
            {only && (
              <Button compact onClick={() => updateParams({ only: undefined })}>
                Show all
              </Button>
            )}
          </>
        }
      >
        <div ref={list}>
          <Table
            label="Counterparties"
            columns={COLUMNS}
            rows={board.counterparties.filter(({ state }) => !only || state === only)}
            onOpen={open}
            isCurrent={({ counterparty }) => counterparty === current}
            empty="No counterparty is here."
          />
        </div>
      </Card>
    </>
  );
}

function Board({ params }: { params: Params }): ReactNode {
  const query = useQuery('checkout.list', { month: params.month }, { keep: true });
  const { month, months = [], latest } = query.data ?? {};
  const [addInvoices, pdfCheck] = useAddInvoices();
  const start = (): void => navigate('new-run', { model: 'checkout' });
  return (
    <Screen
      title="Checkout"
      detail={month && <MonthSelect month={month} months={months} />}
      actions={
        month && (
          <CommandButton
            title="Add invoices"
            icon={FilePlus2}
            keys="i"
            run={latest ? () => addInvoices(latest) : start}
          />
        )
      }
    >
      <Loaded query={query}>
        {(board) =>
          board.month === null ? (
            <Empty
              icon={Handshake}
              title="No month to check out yet"
              actions={
                <Button variant="primary" onClick={start}>
                  Start a checkout
                </Button>
              }
            >
              Give your deals and the counterparties' invoices. Tieout works out each net, and says why an invoice
              differs.
            </Empty>
          ) : (
            <Month {...params} board={board} />
          )
        }
      </Loaded>
      {pdfCheck}
    </Screen>
  );
}

export function Checkout({ params }: { params: Params }): ReactNode {
  const { month, counterparty, only } = params;
  if (counterparty === undefined) return <Board params={params} />;
  const close = (): void => navigate('checkout', { month, only, current: counterparty });
  return <Counterparty month={month} counterparty={counterparty} onClose={close} />;
}
