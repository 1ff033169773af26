import { placeOf } from '../read/fields/load.ts';
import type { Sheet } from '../present/output/sheet.ts';
import { IntList } from '../base/tables/arrays.ts';
import { BLANK, cellText, type Column } from '../base/tables/column.ts';
import { mayHaveFaults, type Table } from '../base/tables/table.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import { dayOfIso } from '../base/values/days.ts';
import type { Series } from './series.ts';

/** A line of a report: a cell or a row that needs a person's eye. */
export interface Finding {
  kind: 'conflict' | 'invalid' | 'gap' | 'incomplete' | 'replaced';
  node: string;
  /** In ISO form; empty if the row's date could not be read. */
  day: string;
  hour: number | null;
  detail: string;
  /** The source lines, as `file:line`. */
  lines: string[];
  /** Set if it is about an hour in the store. */
  series?: Series;
}

/** The table with more of its rows invalid. A row that is invalid already keeps its own fault. */
export function withFaults(table: Table, faults: ReadonlyMap<number, string>): Table {
  if (faults.size === 0) return table;
  const builder = new TextBuilder(table.rowCount);
  for (let row = 0; row < table.rowCount; row++) builder.add(cellText(table.faults, row) || (faults.get(row) ?? ''));
  return { ...table, faults: builder.finish() };
}

export function* invalidRows(table: Table, nodes: Column, days: Column): Generator<Finding> {
  if (!mayHaveFaults(table)) return;
  for (let row = 0; row < table.rowCount; row++) {
    if (table.faults.codes[row] === 0) continue;
    yield {
      kind: 'invalid',
      node: cellText(nodes, row),
      day: cellText(days, row),
      hour: null,
      detail: cellText(table.faults, row),
      lines: [placeOf(table, row)],
    };
  }
}

export function reportSheet(findings: Iterable<Finding>): Sheet {
  const [kinds, nodes, details, lines] = Array.from({ length: 4 }, () => new TextBuilder());
  const [days, hours] = [new IntList(), new IntList()];
  for (const finding of findings) {
    kinds.add(finding.kind);
    nodes.add(finding.node);
    days.push(finding.day === '' ? BLANK : dayOfIso(finding.day));
    hours.push(finding.hour ?? BLANK);
    details.add(finding.detail);
    lines.add(finding.lines.join('; '));
  }
  return {
    columns: [
      { title: 'kind', data: kinds.finish() },
      { title: 'node', data: nodes.finish() },
      { title: 'date', data: { kind: 'date', values: days.view() } },
      { title: 'hour', data: { kind: 'hour', values: hours.view() } },
      { title: 'detail', data: details.finish() },
      { title: 'source_lines', data: lines.finish() },
    ],
    lines: days.length,
  };
}

/** Counts findings as they pass, and keeps the first few of each kind to show. */
export class FindingCounter {
  readonly counts = { conflict: 0, invalid: 0, replaced: 0, incomplete: 0, gap: 0 };
  readonly #kept: Finding[] = [];
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  add(finding: Finding): Finding {
    if (this.counts[finding.kind]++ < this.#most) this.#kept.push(finding);
    return finding;
  }

  /** The most pressing kinds first. */
  get first(): Finding[] {
    const kinds = Object.keys(this.counts);
    return this.#kept.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  }
}
