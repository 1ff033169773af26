import { ChevronDown, ChevronRight, SquareFunction } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { IconButton } from '../../parts/Button.tsx';
import { useDraft } from '../../parts/drafts.ts';
import { Checkbox } from '../../parts/inputs.tsx';
import { Choice, ListBox, Remove } from './boxes.tsx';
import { WholeChoice, wholesFrom } from './choices.tsx';
import { FaultOf } from './faults.tsx';
import { FieldOptions } from './FieldOptions.tsx';
import { FormulaBox } from './formula/FormulaBox.tsx';
import { at, needed, type Part } from './part.ts';
import { Rename } from './Rename.tsx';
import { retyped, type Fields, type FieldSpec } from './shapes.ts';

const TYPES = ['text', 'code', 'decimal', 'date', 'hour', 'contract'];
const PLACES = wholesFrom(0, 20).map((value) => ({ value, label: counted(Number(value), 'place') }));

export interface FieldRow {
  name: string;
  part: Part<Partial<FieldSpec>>;
  /** False for a field that is only copied from another source, and so cannot be removed here. */
  isOwn: boolean;
}

interface Props {
  fields: Fields;
  mappings: string[];
  /** Whose fields they are. A layout can change neither a name nor a type. */
  owner: { model: string; source: string; layout?: number };
}

const otherOptions = (field: Partial<FieldSpec>): string =>
  Object.entries(field)
    .filter(
      ([option, value]) => value !== undefined && !['type', 'column', 'optional', 'formula', 'places'].includes(option),
    )
    .map(([option, value]) => `${option} ${value}`)
    .join(' · ');

function Row({ row: { name, part, isOwn }, fields, mappings, owner }: Props & { row: FieldRow }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { optional, formula, column, constant, places } = part.value;
  const { source, layout } = owner;
  const [other, setOther] = useState<Partial<FieldSpec>>({ formula: '' });
  const [spare, setSpare] = useDraft<Partial<FieldSpec>>(`spare options ${JSON.stringify([owner, name])}`, {});
  const type = fields.get(name)?.type;
  function setType(next: FieldSpec['type'] | undefined): void {
    const [field, left] = retyped(part.value, spare, next);
    part.set(field);
    setSpare(left);
  }
  /** What it was before stays at hand, so that a second click undoes the first. */
  function toggleFormula(): void {
    const none = { formula: undefined, places: undefined, column: undefined, constant: undefined };
    const next =
      formula === undefined
        ? { ...none, formula: other.formula ?? '', places: other.places }
        : { ...other, formula: undefined, places: undefined };
    setOther({ formula, places, column, constant });
    part.set({ ...part.value, ...none, ...next });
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
        {layout !== undefined ? (
          <span className="muted">{type}</span>
        ) : (
          <Choice<FieldSpec['type']> bare label="Type" options={TYPES} part={{ ...at(part, 'type'), set: setType }} />
        )}
        {formula === undefined ? (
          <ListBox bare label="Column" placeholder={name} list="file-headers" part={at(part, 'column')} />
        ) : (
          <span className="muted">By the formula below</span>
        )}
        <IconButton
          compact
          icon={SquareFunction}
          label={`Work out ${name} by a formula`}
          aria-pressed={formula !== undefined}
          onClick={toggleFormula}
        />
        <Checkbox label="Optional" checked={optional ?? false} onChange={at(part, 'optional').set} />
        <span className="muted small truncate">{otherOptions(part.value)}</span>
        <span>{layout === undefined && <Rename what={{ kind: 'field', source }} name={name} />}</span>
        {isOwn && <Remove what={name} part={part} />}
      </div>
      {formula !== undefined && (
        <div className="formula-row">
          <FormulaBox
            bare
            label={`Formula of ${name}`}
            placeholder="A formula, as in Excel"
            site={{ kind: 'field', sources: [source], field: name, layout }}
            part={needed(at(part, 'formula'))}
          />
          {type === 'decimal' && (
            <WholeChoice bare label="Places" blank="Up to 10 places" options={PLACES} part={at(part, 'places')} />
          )}
        </div>
      )}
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
