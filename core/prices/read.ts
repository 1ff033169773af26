import type { ReadOptions } from '../read/fields/field.ts';
import { needsOf, typeTable } from '../read/fields/type-table.ts';
import { bytesOf, type SourceFile } from '../base/files/source-file.ts';
import { rawText } from '../read/rows/packed-number.ts';
import type { Need, RawTable } from '../read/rows/raw-table.ts';
import { readTables } from '../read/open/read.ts';
import { cellReader } from '../present/output/cell-reader.ts';
import { refuse, Refusal } from '../base/problem.ts';
import { originName } from '../base/tables/table.ts';
import { Zone } from '../base/values/zone.ts';
import { invalidRows } from './findings.ts';
import { assumedMarket, isoFragments, type IsoChoices, type PriceTable } from './iso-fragments.ts';
import { isoTable } from './iso-table.ts';
import { PointWriter } from './point-writer.ts';
import { SECONDS_PER_HOUR, type Fragment } from './points.ts';
import { ISO_LAYOUTS, PROFILES } from './profiles.ts';
import type { Component } from './series.ts';
import { WIDE, WIDE_HEADERS, wideRows, type HourCount } from './wide.ts';

export interface ReadChoices extends IsoChoices {
  options: ReadOptions;
  /** These three are for the wide layout, which says none of them. */
  component: Component;
  timezone: string;
  hours?: HourCount;
}

function wideTable(raw: RawTable, file: SourceFile, choices: ReadChoices): PriceTable {
  const zone = new Zone(choices.timezone);
  const typed = typeTable(raw, file, WIDE, zone, choices.options);
  const rows = wideRows(typed.table, zone, choices.hours);
  const { table } = rows;
  const [nodeOf, writer] = [cellReader(rows.nodes), new PointWriter()];
  const fragments: Fragment[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    if (table.faults.codes[row] !== 0) continue;
    writer.begin(60);
    for (const [index, prices] of rows.hours.entries())
      writer.addCell(prices, row, index * SECONDS_PER_HOUR, SECONDS_PER_HOUR, table.lines[row]);
    fragments.push({
      iso: '',
      node: nodeOf(row),
      market: choices.market ?? 'da',
      component: choices.component,
      minutes: 60,
      day: rows.days[row],
      hours: rows.lengths[row],
      created: rows.created.units[row],
      version: null,
      ...writer.finish(rows.lengths[row]),
    });
  }
  const assumed = choices.market ? [] : [assumedMarket(originName(table.origins[0]))];
  return {
    layout: WIDE.name,
    timezone: zone.name,
    preliminary: false,
    table,
    fragments,
    invalid: invalidRows(table, rows.nodes, { kind: 'date', values: rows.days }).toArray(),
    warnings: [...typed.warnings, ...rows.warnings, ...assumed],
  };
}

function refuseReply(file: string, message: string): never {
  refuse({
    code: 'prices.errorReply',
    file,
    cause: `This is an error reply, not a file of prices. It says: ${message.trim().slice(0, 500)}`,
    remedy: 'Correct the request, then download the file again.',
  });
}

/** CAISO zips its error replies, so they are looked for among an archive's tables too. */
const ERROR_REPLY: Need[] = needsOf([{ name: 'ERR_DESC', type: 'text' }]);
const WEB_PAGE = /^\s*<(?:!doctype )?html[^]*?<title>([^<]+)/i;
const LONGEST_REPLY = 2 ** 16;

/** Says why a file that could not be read is not a price file, in the ISO's own words if it has any. */
async function explain(file: SourceFile, { problem }: Refusal, { encoding, sheet }: ReadOptions): Promise<never> {
  const text = file.size > LONGEST_REPLY ? '' : Buffer.concat(await Array.fromAsync(bytesOf(file))).toString();
  for (const reply of [...PROFILES.flatMap(({ errorReplies }) => errorReplies), WEB_PAGE]) {
    const message = reply.exec(text)?.[1];
    if (message) refuseReply(file.name, message);
  }
  if (problem.code !== 'import.column') refuse(problem);
  const nearest = await (await import('./nearest-layout.ts')).nearestLayout(file, { encoding, sheet });
  refuse({
    ...problem,
    line: undefined,
    cause: `This is not a price file: it fits no layout of prices. ${nearest ?? problem.cause}`,
    remedy: `Import a download from ${PROFILES.map(({ iso }) => iso).join(', ')} with its own headers, or a table headed ${WIDE_HEADERS}.`,
  });
}

/** Reads a file of prices in any known layout, which its content chooses. `onRead` is told once its bytes are done with. */
export async function readPrices(file: SourceFile, choices: ReadChoices, onRead?: () => void): Promise<PriceTable[]> {
  const { encoding, sheet } = choices.options;
  const layouts = [...[...ISO_LAYOUTS, WIDE].map(({ fields }) => needsOf(fields)), ERROR_REPLY];
  const tables = await readTables(file, { layouts, encoding, sheet, allSheets: sheet === undefined }).catch(
    (error: unknown) => (error instanceof Refusal ? explain(file, error, choices.options) : Promise.reject(error)),
  );
  onRead?.();
  return tables.map((raw) => {
    const [messages] = raw.columns;
    if (layouts[raw.header.layout] === ERROR_REPLY && messages) {
      refuseReply(
        originName({ name: file.name, member: raw.member }),
        raw.lines.length > 0 ? rawText(messages, 0) : '',
      );
    }
    const layout = ISO_LAYOUTS.at(raw.header.layout);
    return layout ? isoFragments(isoTable(raw, file, layout, choices.options), choices) : wideTable(raw, file, choices);
  });
}
