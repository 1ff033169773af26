import type { NamedRows } from '../rows/named-rows.ts';
import type { ReadRequest } from '../rows/raw-table.ts';
import { billRecords } from './bill.ts';
import type { Profile } from './catalogue.ts';
import { profileView } from './columns.ts';
import { chargeRecords, hoursView } from './hourly.ts';
import { openReport, type Grid } from './report.ts';

/** Delimited text or a sheet, as each of its profiles sees it. */
export function reportViews(profiles: readonly Profile[], grid: Grid, file: string, request: ReadRequest): NamedRows[] {
  return profiles.flatMap((profile) => {
    const { reader } = profile;
    if (!reader || !('titles' in reader)) return [];
    const report = openReport(grid, reader, file);
    if (reader.kind === 'hours') return hoursView(profile, reader, report);
    const records = reader.kind === 'bill' ? billRecords(report, reader, request) : chargeRecords(report, reader);
    return records ? profileView(profile, records) : [];
  });
}
