import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import type { OTHER_ITEMS } from '../../../core/ledger/bill-items.ts';
import { Button } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';
import type { ChangeForm } from './ChangeDialog.tsx';
import { SettingsTable, type Setting } from './SettingsTable.tsx';

const OTHER_PARTIES: typeof OTHER_ITEMS = 'OTHER';

const partyForm = (title: string, party?: string, account = '', payable = ''): ChangeForm => ({
  title,
  boxes: [
    ...(party ? [] : [['Counterparty or ISO', ''] as [string, string]]),
    ['GL account, or empty for none', account],
    ['Payable account, or empty for none', payable],
  ],
  changeOf(texts) {
    const [named, debit, credit] = party ? [party, ...texts] : texts;
    return { control: 'accounts', partyAccounts: [[named, debit]], partyPayables: [[named, credit]] };
  },
});

interface PartyControlsProps {
  controls: OutputOf<'controls.show'>;
  onChange(form: ChangeForm): void;
}

export function PartyControls({ controls, onChange }: PartyControlsProps): ReactNode {
  const [accounts, payables] = [new Map(controls.partyAccounts), new Map(controls.partyPayables)];
  const named = [...new Set([...accounts.keys(), ...payables.keys()])].filter((party) => party !== OTHER_PARTIES);
  const settings = [...named.sort(), OTHER_PARTIES].map((party): Setting => {
    const [name, fallback] = party === OTHER_PARTIES ? ['other parties', "PJM's"] : [party, "other parties'"];
    const [title, account, payable] = [`Accounts of ${name}`, accounts.get(party), payables.get(party)];
    const value = `${account ?? `${fallback} account`}, against ${payable ?? `${fallback} payable`}`;
    return [title, value, partyForm(title, party, account, payable)];
  });
  const add = (
    <Button compact icon={Plus} onClick={() => onChange(partyForm('Accounts of a party'))}>
      Add a party's accounts
    </Button>
  );
  return (
    <Card title="Accruals of counterparties and other ISOs" actions={add} flush>
      <SettingsTable label="Accounts of parties" settings={settings} onChange={onChange} />
    </Card>
  );
}
