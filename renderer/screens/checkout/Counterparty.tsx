import { Check, FileDown, Scale, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { showDate, showMoney, showMonth, showName, showPayment, showTime } from '../../../core/base/values/display.ts';
import type { CheckoutBreak, CheckoutParty } from '../../../core/desk/checkout/board.ts';
import { StateBadge } from '../../parts/breaks/badges.tsx';
import { PackageDialog } from '../../parts/breaks/PackageDialog.tsx';
import { CommandButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { savePdf } from '../../parts/files.ts';
import { useHotkey } from '../../parts/hotkeys.ts';
import { Card, Screen, Stat } from '../../parts/layout.tsx';
import { openBreak } from '../../parts/places/breaks.ts';
import { Loaded, Notice } from '../../parts/states.tsx';
import { Table, type TableColumn } from '../../parts/Table.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { AgreeDialog, ReopenDialog, type PartyProps } from './AgreeDialog.tsx';
import { Deals } from './Deals.tsx';
import { dollars, Standing } from './looks.tsx';
import { useRowFocus } from './use-row-focus.ts';

const BREAK_COLUMNS: TableColumn<CheckoutBreak>[] = [
  { title: 'Deal', width: 120, cell: ({ deal }) => <strong>{deal ?? 'Their total'}</strong> },
  { title: 'Why', cell: ({ evidence, status }) => evidence ?? showName(status) },
  { title: 'State', width: 120, cell: ({ state }) => <StateBadge state={state} /> },
  {
    title: 'Difference',
    width: 140,
    numeric: true,
    cell: ({ impact }) => (impact === null ? dollars(impact) : showMoney(impact, { signed: true })),
  },
];

function Figures({ party }: { party: CheckoutParty }): ReactNode {
  const { state, purchases, sales, net, hasInvoice, invoiced, invoiceFrom, difference, disputed, payable, due } = party;
  const isReceivable = payable?.startsWith('-');
  return (
    <div className="columns checkout-figures">
      <Stat
        label="Our net"
        value={dollars(net)}
        hint={net && `${showMoney(purchases)} bought, ${showMoney(sales)} sold`}
      />
      <Stat
        label="Their invoice"
        value={hasInvoice ? dollars(invoiced) : 'None yet'}
        hint={invoiceFrom && `In run ${invoiceFrom.id}`}
      />
      {difference !== null && (
        <Stat
          label="Difference"
          value={showMoney(difference, { signed: true })}
          tone={party.ties ? 'good' : 'warning'}
          hint={disputed ? `${showMoney(disputed)} is disputed` : 'Their invoice less our net'}
        />
      )}
      {payable === null ? (
        <Stat label="Due" value={showDate(due)} />
      ) : (
        <Stat
          label={`${state === 'agreed' ? 'Agreed' : 'Undisputed'}, and ${isReceivable ? 'receivable' : 'payable'}`}
          value={showMoney(payable)}
          hint={`Due ${showDate(due)}`}
        />
      )}
    </div>
  );
}

function Agreement({ party: { agreement, counterparty } }: { party: CheckoutParty }): ReactNode {
  if (!agreement) return null;
  const { by, at, amount, reason, isOutOfDate, net, invoiced } = agreement;
  return (
    <Notice tone={isOutOfDate ? 'critical' : 'good'}>
      <p>
        Agreed by {by} on {showTime(at)}: {showPayment(amount, counterparty)}. {reason}
      </p>
      {isOutOfDate && (
        <p>
          A later run moved the figures. Our net was then {dollars(net)}, with{' '}
          {invoiced ? `an invoice of ${showMoney(invoiced)}` : 'no invoice'}. Agree again, or dispute the difference.
        </p>
      )}
    </Notice>
  );
}

function Details({ party }: { party: CheckoutParty }): ReactNode {
  const tables = useRowFocus();
  return (
    <div className="stack" ref={tables}>
      <Figures party={party} />
      <Agreement party={party} />
      {party.cautions.map((text) => (
        <Notice key={text} tone="warning">
          {text}
        </Notice>
      ))}
      {party.breaks.length > 0 && (
        <Card flush title="Breaks">
          <Table
            label="Breaks"
            columns={BREAK_COLUMNS}
            rows={party.breaks}
            onOpen={({ id }) => openBreak(party.dealsFrom.model, id)}
          />
        </Card>
      )}
      <Deals party={party} />
    </div>
  );
}

export function Counterparty({ counterparty, month, onClose }: PartyProps): ReactNode {
  const query = useQuery('checkout.show', { counterparty, month });
  const party = query.data;
  const [dialog, setDialog] = useState<'agree' | 'reopen' | string[]>();
  useHotkey('Escape', onClose);
  async function saveStatement(): Promise<void> {
    const { name, page } = await call('checkout.statement', { counterparty, month });
    await savePdf('Save the netting statement', name.replace(/html$/, 'pdf'), page);
  }
  const asking = { counterparty, month, onClose: () => setDialog(undefined) };
  const actions = party && (
    <>
      <CommandButton title="Statement" icon={FileDown} keys="s" run={saveStatement} />
      {party.agreement && <CommandButton title="Reopen" icon={Undo2} run={() => setDialog('reopen')} />}
      <CommandButton
        title="Dispute"
        icon={Scale}
        keys="d"
        disabled={party.breaks.length === 0}
        run={() => setDialog(party.breaks.map(({ id }) => id))}
      />
      {party.state !== 'agreed' && (
        <CommandButton
          title="Agree"
          icon={Check}
          keys="a"
          primary={party.ties}
          disabled={party.net === null}
          run={() => setDialog('agree')}
        />
      )}
    </>
  );
  const detail = party && (
    <>
      {showMonth(party.month)} <Standing party={party} />
    </>
  );
  return (
    <Screen title={counterparty} detail={detail} actions={actions}>
      <Loaded query={query}>{(own) => <Details party={own} />}</Loaded>
      {dialog === 'agree' && <AgreeDialog {...asking} />}
      {dialog === 'reopen' && <ReopenDialog {...asking} />}
      {Array.isArray(dialog) && <PackageDialog about={{ breaks: { ids: dialog } }} onClose={asking.onClose} />}
    </Screen>
  );
}
