import { lazy, Suspense, use, useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { FormulaSite } from '../../../../core/recon/trials/sample-types.ts';
import { useQuery } from '../../../parts/use-query.ts';
import { useFaultAt } from '../faults.tsx';
import type { Part } from '../part.ts';
import { faultOf, inFormWords } from '../places.ts';
import { useSettled } from '../use-settled.ts';
import { FormulaContext, wordsAt, type FormulaSurroundings } from './context.ts';
import type { CallUsage } from './language.ts';
import { Samples } from './Samples.tsx';
import './formula.css';

const FormulaInput = lazy(() => import('./FormulaInput.tsx'));

const PAUSE_MS = 150;

interface Props {
  label: string;
  /** The label is for screen readers only. */
  bare?: boolean;
  placeholder?: string;
  site: FormulaSite;
  part: Pick<Part<string | undefined>, 'set' | 'path'> & { value: unknown };
}

function Box({ label, bare, placeholder, site, part, around }: Props & { around: FormulaSurroundings }): ReactNode {
  const { model, basis, dock, active, activate } = around;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [usage, setUsage] = useState<CallUsage>();
  const formula = String(part.value ?? '');
  const isActive = active === id;
  const settled = useSettled(model, PAUSE_MS, { formula, site });
  const asks = isActive && settled.with.formula.trim() !== '';
  const sample = useQuery('models.sample', asks ? { model: settled.value, ...settled.with, ...basis } : undefined, {
    keep: true,
  });
  // The model's check stops at its first fault, which may be elsewhere, and comes later.
  const ofModel = useFaultAt(part.path);
  const own = sample.data?.fault && faultOf(sample.data.fault, model);
  const found = own ?? (isActive && ofModel?.at !== undefined && sample.data ? undefined : ofModel);
  const fault = found && formula.trim() === '' ? { text: 'A formula is needed here.', at: 0 } : found;
  const problem = sample.problem && inFormWords(sample.problem, model);
  useEffect(() => {
    if (isActive) box.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive]);

  return (
    <div
      ref={box}
      className="field formula-box"
      data-unfinished={(fault?.at ?? -1) >= formula.trimEnd().length || undefined}
    >
      {!bare && <span className="field-label">{label}</span>}
      <Suspense fallback={<div className="formula-input waiting">{formula}</div>}>
        <FormulaInput
          {...{ label, placeholder }}
          value={formula}
          words={wordsAt(around, site)}
          fault={fault && { id, at: fault.at }}
          onChange={(text) => part.set(text || undefined)}
          onFocus={() => activate(id)}
          onUsage={setUsage}
        />
      </Suspense>
      {fault && (
        <span id={id} className="model-fault small" aria-live="polite">
          {fault.text}
        </span>
      )}
      {isActive &&
        dock &&
        createPortal(
          <Samples {...{ label, usage, problem }} data={sample.data} onClose={() => activate(undefined)} />,
          dock,
        )}
    </div>
  );
}

/** A formula, with completion, its fault marked, and its value on sample rows. */
export function FormulaBox(props: Props): ReactNode {
  const around = use(FormulaContext);
  return around && <Box {...props} around={around} />;
}
