import { conditionOf, equalKeysOf } from '../../engine/matching/conditions.ts';
import { EXCLUDED, INVALID, PARTIAL, UNMATCHED_EXTERNAL } from '../../engine/matching/result.ts';
import { Sides } from '../../engine/matching/sides.ts';
import { partitionPoint } from '../../engine/matching/skip-list.ts';
import type { MatcherPlan, Pass, Rule, Side } from '../../engine/models/plan-types.ts';
import { oncePer } from '../../base/once.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { isBlank } from '../../base/tables/column.ts';
import { tableOfRows } from '../../base/tables/table.ts';
import { type Opened } from './opened.ts';

/** Whether a status is that of a row which every pass left free. */
export const isFree = (status: number): boolean => status >= PARTIAL && status <= UNMATCHED_EXTERNAL;

/** The pass that had the last word on free rows. */
export const decidingPass = ({ passes }: MatcherPlan): Pass =>
  passes.findLast(({ whenSeveral }) => whenSeveral === 'review') ?? passes[passes.length - 1];

/** One field of one built-in rule. It takes the joint numbers of `Leftovers.sides`. */
export interface Check {
  rule: Rule;
  master: string;
  matcher: string;
  holds(master: number, matcher: number): boolean;
}

function checksOf(rule: Rule, sides: Sides): Check[] {
  const { ranges, unusable } = conditionOf(rule, sides);
  return rule.master.map((field, at) => {
    const ranks = equalKeysOf({ ...rule, master: [field], matcher: [rule.matcher[at]] }, sides).at(0)?.ranks;
    const fits: Check['holds'] = ranks ? (master, matcher) => ranks[master] === ranks[matcher] : ranges[at].holds;
    const holds: Check['holds'] = unusable
      ? (master, matcher) => fits(master, matcher) && unusable[master] === 0 && unusable[matcher] === 0
      : fits;
    return { rule, master: field, matcher: rule.matcher[at], holds };
  });
}

/**
 * The rows that found no counterpart, with the engine's own rules made ready for just those. Invalid and excluded rows
 * are among them, because a typing error on one side leaves the other side's row unmatched.
 */
export class Leftovers {
  readonly sides: Sides;
  readonly checks: Check[];
  /** The line of each of a side's rows, rising. */
  readonly lines: Record<Side, Int32Array>;

  constructor({ plan, result, sides }: Opened) {
    const { status, lineCount } = result;
    const linesOf = (rows: Int32Array): Int32Array =>
      indexesWhere(
        lineCount,
        (line) => rows[line] >= 0 && (isFree(status[line]) || status[line] === INVALID || status[line] === EXCLUDED),
      );
    this.lines = { master: linesOf(result.master), matcher: linesOf(result.matcher) };
    this.sides = new Sides(
      tableOfRows(sides.master, gathered(result.master, this.lines.master)),
      tableOfRows(sides.matcher, gathered(result.matcher, this.lines.matcher)),
    );
    this.checks = decidingPass(plan).rules.flatMap((rule) =>
      rule.kind === 'script' ? [] : checksOf(rule, this.sides),
    );
  }

  /** The joint number of a side's first row. */
  offset(side: Side): number {
    return side === 'master' ? 0 : this.sides.split;
  }

  /** The joint number of a side's row on a line. */
  jointAt(side: Side, line: number): number {
    const lines = this.lines[side];
    return this.offset(side) + partitionPoint(0, lines.length, (at) => lines[at] < line);
  }

  /** Whether a joint row's cell is blank. */
  lacks(side: Side, field: string, joint: number): boolean {
    return isBlank(this.sides.column(side, field), joint - this.offset(side));
  }

  /** The checks that fail between the master row of one line and the matcher row of another. */
  failing(masterLine: number, matcherLine: number): Check[] {
    const [master, matcher] = [this.jointAt('master', masterLine), this.jointAt('matcher', matcherLine)];
    return this.checks.filter(({ holds }) => !holds(master, matcher));
  }
}

export const leftoversOf = oncePer((opened: Opened) => new Leftovers(opened));
