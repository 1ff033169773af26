import { Fraction } from '../../base/values/fraction.ts';
import type { Period } from '../../engine/calculation/period.ts';
import { earlierPublications, pricesAsPublished, type EarlierPublication } from '../../prices/standing/earlier.ts';
import type { CalculationBasis } from '../drill/basis.ts';
import { isWithin, sizeOf, type ComparedLine } from './compared-lines.ts';
import type { Explainer, Fit, Inquiry } from './inquiry.ts';
import { dollars } from './words.ts';

/** Each is a calculation of its days. */
const MOST_PUBLICATIONS = 100;
const CENT = new Fraction(1, 100);
/**
 * A wide tolerance would let any small revision pass for any small gap. So one that is not right to the cent may leave
 * only this share of the gap, and must give every other line of that time that it moves.
 */
const MOST_LEFT = new Fraction(1, 30);

const overlap = (one: Period, other: Period): boolean => one.from <= other.to && one.to >= other.from;

interface Tried {
  publication: EarlierPublication;
  /** What it would add to our amount. */
  change: Fraction;
}

/** The run's basis with a publication's prices wherever it has them. Only those can be cited. */
export function basisAsPublished(
  { run: { db, basis, pins } }: Inquiry,
  publication: EarlierPublication,
): CalculationBasis {
  const { plan, environment } = basis;
  const outlook = { entry: pins?.entry ?? 0, iso: plan.calculation.iso, timezone: plan.timezone };
  return {
    ...basis,
    environment: { ...environment, ...pricesAsPublished(db, outlook, publication, environment.prices) },
  };
}

/** The breaks that a publication's prices would close. */
function closedBy(inquiry: Inquiry, publication: EarlierPublication, lines: readonly ComparedLine[]) {
  if (!lines.some((line) => overlap(line, publication))) return [];
  const days = inquiry.wholeSpans(publication);
  const figures = inquiry.recalculate(days, basisAsPublished(inquiry, publication));
  const moved = inquiry.lines.flatMap((line) => {
    const now = overlap(line, days) ? inquiry.amountOf(line, days) : undefined;
    const change = now && inquiry.amountOf(line, days, figures)?.minus(now);
    if (!change || change.sign === 0) return [];
    const left = line.gap.minus(change);
    return [{ line, change, left, agrees: isWithin(left, line.tolerance) }];
  });
  const [wanted, gainsaying] = [new Set(lines), moved.filter(({ agrees }) => !agrees)];
  return moved.flatMap(({ line, change, left, agrees }): [ComparedLine, Tried][] => {
    if (!agrees || !wanted.has(line)) return [];
    const isLikely = (): boolean =>
      isWithin(left, sizeOf(line.gap).times(MOST_LEFT)) && !gainsaying.some((other) => overlap(other.line, line));
    return isWithin(left, CENT) || isLikely() ? [[line, { publication, change }]] : [];
  });
}

function fitOf(inquiry: Inquiry, line: ComparedLine, { publication, change }: Tried): Fit {
  const { import: number, file, version, withEarlier } = publication;
  const edition = `import ${number} (${file}${version === null ? '' : `, version ${version}`})`;
  const gist = `${inquiry.party}'s figure is what earlier prices give: those of ${edition}${withEarlier ? ' and before' : ''}`;
  const evidence = `${gist}. Later prices moved ours by ${dollars(change.negated())}`;
  return { cause: 'price_version', lines: [line], gist, evidence, finding: { import: number }, publication };
}

function candidatesOf({ run: { db, pins }, breaks }: Inquiry): EarlierPublication[] {
  if (!pins || breaks.length === 0) return [];
  const from = breaks.reduce((first, line) => Math.min(first, line.from), Infinity);
  const to = breaks.reduce((last, line) => Math.max(last, line.to), -Infinity);
  // A node's own day may start before the model's, or end after it.
  return earlierPublications(db, pins, [from - 1, to + 1]);
}

/** An earlier publication of the prices gives the statement's figure. */
export const priceVersion: Explainer = {
  tries: ({ run }) => run.pins && 'earlier publications of the prices',

  *explain(inquiry) {
    const all = candidatesOf(inquiry);
    if (all.length > MOST_PUBLICATIONS) {
      const evidence = `The prices have ${all.length} earlier publications, which are too many to try`;
      return yield { cause: null, lines: inquiry.breaks, gist: '', evidence };
    }
    const found = Map.groupBy(
      all.flatMap((publication) => closedBy(inquiry, publication, inquiry.breaks)),
      ([line]) => line,
    );
    for (const [line, fits] of found) {
      // Publications that give the same figure are one explanation, and the latest of them is named.
      const distinct = new Map(fits.map(([, tried]) => [tried.change.text(10), tried]));
      for (const tried of distinct.values()) yield fitOf(inquiry, line, tried);
    }
    // A bill may predate the revisions of several files.
    const open = new Set(inquiry.breaks.filter((line) => !found.has(line)));
    for (const [at, latest] of all.entries()) {
      if (at === 0 || all[at + 1]?.import === latest.import) continue;
      const earlier = all.slice(0, at + 1);
      const days = { from: Math.min(...earlier.map(({ from }) => from)), to: Math.max(...earlier.map(({ to }) => to)) };
      const withEarlier = all.slice(0, at).map((one) => ({ import: one.import, version: one.version }));
      for (const [line, tried] of closedBy(inquiry, { ...latest, ...days, withEarlier }, [...open])) {
        open.delete(line);
        yield fitOf(inquiry, line, tried);
      }
    }
  },
};
