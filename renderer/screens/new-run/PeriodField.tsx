import { useState, type ReactNode } from 'react';
import { Field, Input } from '../../parts/inputs.tsx';
import type { Edit } from './draft.ts';

/** It counts once it is left or entered, because each period has the whole calculation tried. */
export function PeriodField({ period = '', edit }: { period: string | undefined; edit: Edit }): ReactNode {
  const [typed, setTyped] = useState<string>();
  function settle(): void {
    if (typed !== undefined) edit({ period: typed.trim() || undefined });
    setTyped(undefined);
  }
  return (
    <Field label="Period" hint="2026-11, a day, or 2026-11-01..2026-11-15.">
      <Input
        placeholder="The files' own days"
        value={typed ?? period}
        onChange={setTyped}
        onBlur={settle}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || typed === undefined) return;
          // Ctrl-Enter must not start a run with the period as it was.
          event.preventDefault();
          settle();
        }}
      />
    </Field>
  );
}
