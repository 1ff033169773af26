import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import type { OTHER_ITEMS as CORE_NAME } from '../../../core/ledger/bill-items.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useQuery } from '../../parts/use-query.ts';
import { SettingsTable, wholeNumber, type Setting } from './SettingsTable.tsx';
import type { ChangeForm } from './ChangeDialog.tsx';

type Controls = OutputOf<'controls.show'>;

const OTHER_ITEMS: typeof CORE_NAME = 'OTHER';

const windowForm = (months: number | null): ChangeForm => ({
  title: "Change the window for bills' adjustments",
  boxes: [["Months after the month adjusted, or empty for each cycle's window", String(months ?? '')]],
  changeOf: ([text]) => ({ control: 'adjustments', adjustmentMonths: text === '' ? null : wholeNumber(text) }),
});

const accountForm = (title: string, item?: string, account = ''): ChangeForm => ({
  title,
  boxes: [...(item ? [] : [['Billing line item', ''] as [string, string]]), ['GL account, or empty for none', account]],
  changeOf(texts) {
    const [named, given] = item ? [item, ...texts] : texts;
    return { control: 'items', itemAccounts: [[named, given]] };
  },
});

function valueOf({ account, cycle, basis }: OutputOf<'controls.items'>[number]): ReactNode {
  if (basis === 'none') return <Badge tone="warning">None, so energy's {account}</Badge>;
  return basis === 'own' ? account : `${account}, as ${basis === 'other' ? 'other items' : `cycle ${cycle}`}`;
}

function settingsOf(
  { adjustmentMonths: months, itemAccounts }: Controls,
  items: OutputOf<'controls.items'>,
): Setting[] {
  const accounts = new Map(itemAccounts);
  const account = (name: string, item: string, value: ReactNode): Setting => [
    name,
    value,
    accountForm(name, item, accounts.get(item)),
  ];
  return [
    ['Window for adjustments', months === null ? "Each cycle's own" : counted(months, 'month'), windowForm(months)],
    ...items.map((one) => account(`GL account of item ${one.item}`, one.item, valueOf(one))),
    account(
      'GL account of other items: not energy, FTRs or capacity',
      OTHER_ITEMS,
      accounts.get(OTHER_ITEMS) ?? 'None',
    ),
  ];
}

export function BillControls({
  controls,
  onChange,
}: {
  controls: Controls;
  onChange(form: ChangeForm): void;
}): ReactNode {
  const add = (
    <Button compact icon={Plus} onClick={() => onChange(accountForm('GL account of a billing line item'))}>
      Add an item's account
    </Button>
  );
  return (
    <Card title="Bills" actions={add} flush>
      <Loaded query={useQuery('controls.items', {}, { keep: true })}>
        {(items) => (
          <SettingsTable label="Controls for bills" settings={settingsOf(controls, items)} onChange={onChange} />
        )}
      </Loaded>
    </Card>
  );
}
