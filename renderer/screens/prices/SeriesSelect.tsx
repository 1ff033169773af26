import type { ReactNode } from 'react';
import type { Series } from '../../../core/prices/series.ts';
import { showName } from '../../../core/base/values/display.ts';
import { Select } from '../../parts/inputs.tsx';
import type { StoredSeries } from './use-series.ts';

interface Props {
  label: string;
  all: StoredSeries[];
  chosen: StoredSeries | undefined;
  onChange(series: Series): void;
}

export const SeriesSelect = ({ label, all, chosen, onChange }: Props): ReactNode =>
  chosen && (
    <Select
      aria-label={label}
      className="series-select"
      value={String(all.indexOf(chosen))}
      options={all.map(({ title }, place) => ({ value: String(place), label: showName(title) }))}
      onChange={(place) => onChange(all[Number(place)].series)}
    />
  );
