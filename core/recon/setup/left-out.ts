import { quoted } from '../../base/problem.ts';
import { headersOf, SIDES, varies, type SeenColumn, type Side, type Sides } from './columns.ts';
import { provenOrder, type Link } from './links.ts';
import { hasMinutes } from './readings.ts';

/** The columns, and the hours of instants, that no link accounts for. */
export function leftOutOf(side: Side, readings: readonly SeenColumn[], links: readonly Link[]): SeenColumn[] {
  const used = new Set(links.flatMap((link) => headersOf(link[side])));
  return readings.filter(({ uses, isSecondGuess }) => !isSecondGuess && !uses.some((part) => used.has(part)));
}

const FOR_A_SIGN = 'It may say which way a trade goes, so a trade the wrong way round can pass.';
const FOR_AN_AMOUNT = 'It may hold the amounts of some rows, and those are not checked.';

function whyItMatters({ meaning, header }: SeenColumn): string {
  if (meaning === 'side') return FOR_A_SIGN;
  return /debit|credit/i.test(header) ? FOR_AN_AMOUNT : 'A difference in it will not be found.';
}

function howRead(link: Link, side: Side): string[] {
  const { header, type, field, combined } = link[side];
  if (combined) return [combined.told];
  const order = type === 'date' && provenOrder(link, side);
  if (order)
    return [`${quoted(header)} is read ${order === 'dmy' ? 'day' : 'month'} first, to agree with the other file.`];
  if (type !== 'hour' || !field.instant) return [];
  const minutes = hasMinutes(link[side]) ? ' Its minutes are left out.' : '';
  return [`${quoted(header)} is read as the ${field.instant} of an interval, in Eastern time.${minutes}`];
}

/** All that a proposed model does not check, or takes for granted. `unseen` are headers that no field can name. */
export function blindSpots(
  names: Sides<string>,
  links: readonly Link[],
  leftOut: Sides<readonly SeenColumn[]>,
  unseen: Sides<readonly string[]>,
): string[] {
  const ofFiles = SIDES.flatMap((side) =>
    [
      ...leftOut[side]
        .filter(varies)
        .map((column) => `${quoted(column.uses[0])} varies and is left out. ${whyItMatters(column)}`),
      ...unseen[side].map((what) => `${what} varies and is left out. Give it a short header of its own.`),
      ...links.flatMap((link) => howRead(link, side)),
    ].map((warning) => `${names[side]}: ${warning}`),
  );
  const comparesNumbers = links.some(({ ours }) => ours.type === 'decimal');
  return comparesNumbers ? ofFiles : ['No numbers correspond, so no quantity or amount is compared.', ...ofFiles];
}
