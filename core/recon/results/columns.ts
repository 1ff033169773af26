import { isException, RECONCILED } from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { oncePer } from '../../base/once.ts';
import { labelled, partsOf, wholeNumbers } from '../runs/lines.ts';
import type { Column } from '../../base/tables/column.ts';
import { joinColumns } from '../../base/tables/reshape.ts';
import { originName } from '../../base/tables/table.ts';
import { showName } from '../../base/values/display.ts';
import { typeOfColumn, type GridSource } from '../../present/views/grid.ts';
import { type Opened } from './opened.ts';
import { rulesAbout, SIDES, type FieldPair } from './pairs.ts';

/** How the window heads a column. Its `title` is the header in exports. */
export interface Heading {
  label: string;
  group?: string;
  hidden?: boolean;
  choices?: string[];
}

export type ResultColumn = GridSource & { heading: Heading; pair?: FieldPair };

export const resultColumn = (
  id: string,
  title: string,
  data: Column,
  heading: Heading,
  more?: Partial<GridSource>,
): ResultColumn => ({ id, title, type: typeOfColumn(data), data, heading, ...more });

const OUTCOMES = ['matched', 'exception', 'set aside'];

/** A total means something for a quantity or an amount, but not for a price. */
function addsUp({ plan }: Opened, { name, master = '', matcher = '', comparison }: FieldPair): boolean {
  if (comparison !== undefined && plan.compare[comparison].how) return false;
  const words = `${name} ${master} ${matcher}`;
  if (plan.compare.some(({ weightedBy }) => weightedBy === name)) return true;
  return (
    /lots|q(uanti)?ty|vol|mw|mmbtu|dth|amount|value|total|charge|fee/i.test(words) && !/price|rate|per/i.test(words)
  );
}

/** Not where signs are ignored, as one side may have none, nor where each leg of a strip may repeat its master's figure. */
const sidesAddUpAlike = ({ plan }: Opened, pair: FieldPair): boolean =>
  plan.post.length === 0 && rulesAbout(plan, pair).every(({ kind }) => kind !== 'abs_number');

function pairColumns(opened: Opened, pair: FieldPair, jointRows: () => Int32Array): ResultColumn[] {
  const { sides, sources, result } = opened;
  const { name, master, matcher, comparison } = pair;
  const [group, total] = [showName(name), addsUp(opened, pair)];
  const isAmount = opened.run.plan.calculation?.fills.get(master ?? '') === 'amount';
  const inCents = (data: Column) => (isAmount && 'scale' in data ? Math.max(2, data.scale) : undefined);
  const both =
    master !== undefined && matcher !== undefined
      ? [sides.column('master', master), sides.column('matcher', matcher)]
      : undefined;
  const joint = (id: string, hidden: boolean): ResultColumn[] =>
    both && typeOfColumn(both[0]) === typeOfColumn(both[1])
      ? [
          resultColumn(
            id,
            master ?? name,
            joinColumns(both),
            { label: group, hidden },
            { rows: jointRows(), unsearched: hidden },
          ),
        ]
      : [];
  if (pair.role === 'key') return joint(`key.${master}`, false);
  const hidden = pair.role === 'other' && both !== undefined;
  const columns = SIDES.flatMap((side) => {
    const [field, source] = [pair[side], sources[side].name];
    if (field === undefined) return [];
    const more = {
      rows: result[side],
      places: inCents(sides.column(side, field)),
      total: total && (!both || sidesAddUpAlike(opened, pair)),
    };
    const heading = { group, label: source, hidden };
    return resultColumn(`${side}.${field}`, `${source}_${field}`, sides.column(side, field), heading, more);
  });
  const once = pair.role === 'rule' || pair.role === 'compared' ? joint(`both.${name}`, true) : [];
  if (comparison === undefined || opened.plan.compare[comparison].how === 'equal') return [...once, ...columns];
  const gap = resultColumn(
    `gap.${name}`,
    `${name}_gap`,
    result.gaps[comparison],
    { group, label: 'gap' },
    { total, places: inCents(result.gaps[comparison]) },
  );
  return [...once, ...columns, gap];
}

/** Each line's master row, or else its matcher row, in the two tables laid end to end. */
function jointRowsOf({ result: { master, matcher }, sides: { split } }: Opened): Int32Array {
  const rows = new Int32Array(master.length);
  for (let line = 0; line < rows.length; line++) rows[line] = master[line] >= 0 ? master[line] : split + matcher[line];
  return rows;
}

/** Where a side's rows are in their files. */
function placeColumns({ sides, sources, result }: Opened, side: Side): ResultColumn[] {
  const { origins, originOf, lines } = sides[side];
  const { name } = sources[side];
  const more = { rows: result[side], unsearched: true };
  const heading = (label: string): Heading => ({ group: `${name} file`, label, hidden: true });
  return [
    resultColumn(`file.${side}`, `${name} file`, labelled(origins.map(originName), originOf), heading('name'), more),
    resultColumn(`line.${side}`, `${name} line`, wholeNumbers(lines), heading('line'), more),
  ];
}

/** The columns of a matcher's grid. */
export const columnsOf = oncePer((opened: Opened): ResultColumn[] => {
  const { statuses, status, passes, pass, impact, reasons, group, lineCount } = opened.result;
  let jointRows: Int32Array | undefined;
  const fields = (...roles: FieldPair['role'][]): ResultColumn[] =>
    opened.pairs
      .filter(({ role }) => roles.includes(role))
      .flatMap((pair) =>
        pairColumns(opened, pair, () => (jointRows ??= jointRowsOf(opened))).map((column) => ({ ...column, pair })),
      );
  const outcomes = statuses.map((_, code) => OUTCOMES[code === RECONCILED ? 0 : isException(code) ? 1 : 2]);
  const hasGroups = group[lineCount - 1] < lineCount - 1;
  const money = { type: 'money', total: true } as const;
  const unsearched = true;
  const columns = [
    resultColumn('status', 'match_status', labelled(statuses, status), { label: 'Status', choices: statuses }),
    resultColumn('part', 'part', partsOf(opened.result), { label: 'Part', hidden: !hasGroups }, { unsearched }),
    ...(impact ? [resultColumn('impact', 'impact', impact, { label: 'Impact' }, money)] : []),
    ...fields('key', 'rule', 'compared', 'id'),
    resultColumn('reason', 'reason', reasons, { label: 'Reason' }),
    resultColumn('pass', 'pass', labelled(passes, pass), { label: 'Pass', choices: [...new Set(passes)] }),
    ...fields('other'),
    resultColumn(
      'outcome',
      'outcome',
      labelled(outcomes, status),
      { label: 'Outcome', hidden: true, choices: OUTCOMES },
      { unsearched },
    ),
    resultColumn('result', 'result', wholeNumbers(group, 1), { label: 'Result', hidden: true }, { unsearched }),
    ...SIDES.flatMap((side) => placeColumns(opened, side)),
  ];
  // Two comparisons may name one field.
  return columns.filter(({ id }, at) => columns.findIndex((other) => other.id === id) === at);
});
