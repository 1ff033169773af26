import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../../parts/Button.tsx';
import { useDraft } from '../../parts/drafts.ts';
import { Checkbox } from '../../parts/inputs.tsx';
import { Choice, ListBox, Remove } from './boxes.tsx';
import { FaultOf } from './faults.tsx';
import { FieldOptions } from './FieldOptions.tsx';
import { at, type Part } from './part.ts';
import { Rename } from './Rename.tsx';
import { retyped, type Fields, type FieldSpec } from './shapes.ts';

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
  /** Whose fields they are. Absent in a layout, which can change neither a name nor a type. */
  owner?: { model: string; source: string };
}

const otherOptions = (field: Partial<FieldSpec>): string =>
  Object.entries(field)
    .filter(([option, value]) => value !== undefined && !['type', 'column', 'optional'].includes(option))
    .map(([option, value]) => `${option} ${value}`)
    .join(' · ');

function Row({ row: { name, part, isOwn }, fields, mappings, owner }: Props & { row: FieldRow }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { optional } = part.value;
  const [spare, setSpare] = useDraft<Partial<FieldSpec>>(`spare options ${JSON.stringify([owner, name])}`, {});
  const type = fields.get(name)?.type;
  function setType(next: FieldSpec['type'] | undefined): void {
    const [field, left] = retyped(part.value, spare, next);
    part.set(field);
    setSpare(left);
  }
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
        {!owner ? (
          <span className="muted">{type}</span>
        ) : (
          <Choice<FieldSpec['type']> bare label="Type" options={TYPES} part={{ ...at(part, 'type'), set: setType }} />
        )}
        <ListBox bare label="Column" placeholder={name} list="file-headers" part={at(part, 'column')} />
        <Checkbox label="Optional" checked={optional ?? false} onChange={at(part, 'optional').set} />
        <span className="muted small truncate">{otherOptions(part.value)}</span>
        <span>{owner && <Rename what={{ kind: 'field', source: owner.source }} name={name} />}</span>
        {isOwn && <Remove what={name} part={part} />}
      </div>
      <FaultOf part={part} />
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
