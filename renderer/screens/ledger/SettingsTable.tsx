import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../parts/Button.tsx';
import { Table } from '../../parts/Table.tsx';
import type { ChangeForm } from './ChangeDialog.tsx';

export type Setting = [name: string, value: ReactNode, form: ChangeForm];

/** Anything but a whole number goes on as NaN, which the core refuses by name. */
export const wholeNumber = (text: string): number => (/^-?\d+$/.test(text) ? Number(text) : NaN);

export const ChangeButton = ({ name, onClick }: { name: string; onClick(): void }): ReactNode => (
  <Button compact icon={Pencil} aria-label={`Change ${name}`} onClick={onClick}>
    Change
  </Button>
);

export function SettingsTable(props: {
  label: string;
  settings: Setting[];
  onChange(form: ChangeForm): void;
}): ReactNode {
  const { label, settings, onChange } = props;
  return (
    <Table
      label={label}
      rows={settings}
      columns={[
        { title: 'Setting', cell: ([name]) => name },
        { title: 'Value', numeric: true, cell: ([, value]) => value },
        {
          title: '',
          width: 110,
          cell: ([name, , form]) => <ChangeButton name={name} onClick={() => onChange(form)} />,
        },
      ]}
    />
  );
}
