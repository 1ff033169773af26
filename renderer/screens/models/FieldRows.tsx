import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../../shared/Button.tsx';
import { Checkbox } from '../../shared/inputs.tsx';
import { Choice, ListBox, Remove } from './boxes.tsx';
import { FieldOptions } from './FieldOptions.tsx';
import { at, type Part } from './part.ts';
import type { Fields, FieldSpec } from './shapes.ts';

const TYPES = ['text', 'code', 'decimal', 'date', 'hour', 'contract'];

export interface FieldRow {
  name: string;
  part: Part<Partial<FieldSpec>>;
  /** False for a field that is only copied from another source, and so cannot be removed here. */
  isOwn: boolean;
}

interface Props {
  fields: Fields;
  mappings: string[];
  /** In a layout, which cannot change a type. */
  isTypeFixed?: boolean;
}

const otherOptions = (field: Partial<FieldSpec>): string =>
  Object.entries(field)
    .filter(([option, value]) => value !== undefined && !['type', 'column', 'optional'].includes(option))
    .map(([option, value]) => `${option} ${value}`)
    .join(' · ');

function Row({ row: { name, part, isOwn }, fields, mappings, isTypeFixed }: Props & { row: FieldRow }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { column, optional, constant } = part.value;
  const type = fields.get(name)?.type;
  return (
    <div className="stack tight" role="group" aria-label={name}>
      <div className="field-row">
        <IconButton
          compact
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Options of ${name}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
        <span className={isOwn ? 'truncate' : 'truncate muted'}>{name}</span>
        {isTypeFixed ? (
          <span className="muted">{type}</span>
        ) : (
          <Choice<FieldSpec['type']>
            bare
            label="Type"
            options={TYPES}
            part={{ value: type, set: (next) => part.set({ type: next, column, optional, constant }) }}
          />
        )}
        <ListBox bare label="Column" placeholder={name} list="file-headers" part={at(part, 'column')} />
        <Checkbox label="Optional" checked={optional ?? false} onChange={at(part, 'optional').set} />
        <span className="muted small truncate">{otherOptions(part.value)}</span>
        {isOwn && <Remove what={name} part={part} />}
      </div>
      {isOpen && (
        <div className="nested">
          <FieldOptions field={part} type={type} fields={fields} mappings={mappings} />
        </div>
      )}
    </div>
  );
}

export const FieldRows = ({ rows, ...rest }: Props & { rows: FieldRow[] }): ReactNode => (
  <div className="stack tight">
    {rows.length > 0 && (
      <div className="field-row field-label">
        <span />
        <span>Field</span>
        <span>Type</span>
        <span>Column, or several with |</span>
      </div>
    )}
    {rows.map((row) => (
      <Row key={row.name} row={row} {...rest} />
    ))}
  </div>
);
