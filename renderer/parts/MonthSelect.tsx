import type { ReactNode } from 'react';
import { showMonth } from '../../core/base/values/display.ts';
import { Select } from './inputs.tsx';
import { updateParams } from './navigation.ts';

/** Chooses the `month` of the screen's params. */
export function MonthSelect({ month, months }: { month: string; months: readonly string[] }): ReactNode {
  const options = [...new Set([...months, month])].map((value) => ({ value, label: showMonth(value) }));
  return (
    <Select aria-label="Month" value={month} options={options} onChange={(next) => updateParams({ month: next })} />
  );
}
