import type { ReactNode } from 'react';
import type { TablePreview } from '../../../core/read/open/preview.ts';
import type { Reading } from '../../../core/recon/setup/read-as.ts';
import type { ColumnChoice } from '../../../core/recon/setup/suggest.ts';
import { Input, Select } from '../../parts/inputs.tsx';
import { Table } from '../../parts/Table.tsx';
import type { ReadyFile } from './draft.ts';

type ReadField = Reading['fields'][number];

interface Props extends Pick<Reading, 'fields' | 'read'> {
  file: ReadyFile;
  table: TablePreview;
  onChange(columns: ColumnChoice[]): void;
}

/** Headers are trimmed, so neither of these can be one. */
const [NO_COLUMN, CONSTANT] = ['', ' '];

const firstOf = (cells: readonly (string | undefined)[]): string =>
  [...new Set(cells.filter(Boolean))].slice(0, 3).join('  ·  ');

/** Which header each field is read from, with values before and after. */
export function ColumnTable({ file, fields, read, table, onChange }: Props): ReactNode {
  const asRead = fields.flatMap(({ name: field, header, constant }): ColumnChoice[] =>
    header !== undefined ? [{ field, header }] : constant === undefined ? [] : [{ field, constant }],
  );
  const chosen = file.columns.length > 0 ? file.columns : asRead;
  const choiceOf = ({ name }: ReadField): ColumnChoice | undefined => chosen.find(({ field }) => field === name);
  const headerOf = (field: ReadField): string | undefined => {
    const choice = choiceOf(field);
    return choice && 'header' in choice ? choice.header : undefined;
  };
  const set = (choice: ColumnChoice): void =>
    onChange([...chosen.filter(({ field }) => field !== choice.field), choice]);
  const headers = [...new Set([...table.headers, ...fields.map(headerOf)])].flatMap((header) => header || []);

  function columnOf(field: ReadField): ReactNode {
    const { name, needed } = field;
    const choice = choiceOf(field);
    const constant = choice && 'constant' in choice ? choice.constant : undefined;
    const isConstant = constant !== undefined && (needed || constant !== '');
    const isLacking = file.lacking.includes(name);
    const noColumn = field.formula === undefined ? 'Not in this file' : 'Worked out by a formula';
    const options = [
      ...(needed && choice ? [] : [{ value: NO_COLUMN, label: isLacking ? 'Choose a column' : noColumn }]),
      ...headers,
      { value: CONSTANT, label: 'The same for every row…' },
    ];
    // An optional field with an empty constant is "not in this file", so one about to be typed starts as a space.
    const choose = (header: string): void =>
      set(header.trim() === '' ? { field: name, constant: header } : { field: name, header });
    return (
      <div className="row">
        <Select
          className="grow"
          aria-label={`Column for ${name}`}
          aria-invalid={isLacking}
          options={options}
          value={isConstant ? CONSTANT : (headerOf(field) ?? NO_COLUMN)}
          onChange={choose}
        />
        {isConstant && (
          <Input
            className="grow"
            aria-label={`Value of ${name}`}
            value={constant.trimStart()}
            onChange={(text) => set({ field: name, constant: text || CONSTANT })}
          />
        )}
      </div>
    );
  }

  const sample = (cells: readonly (string | undefined)[]): ReactNode => (
    <div className="truncate sample">{firstOf(cells)}</div>
  );
  return (
    <div className="column-table">
      <Table
        label="Columns"
        rows={fields}
        columns={[
          {
            title: 'Field',
            width: '25%',
            cell: ({ name, type, needed }) => (
              <div className="truncate" title={`${name}: ${type}`}>
                {name} {!needed && <span className="muted small">optional</span>}
              </div>
            ),
          },
          { title: 'Column in the file', width: '27%', cell: columnOf },
          {
            title: 'Written',
            cell: (field) => (
              <div className="muted">
                {sample(table.rows.map(({ cells }) => cells[table.headers.indexOf(headerOf(field) ?? CONSTANT)]))}
              </div>
            ),
          },
          {
            title: 'Read as',
            cell: (field) => sample(read?.rows.map(({ cells }) => cells[fields.indexOf(field)]) ?? []),
          },
        ]}
      />
    </div>
  );
}
