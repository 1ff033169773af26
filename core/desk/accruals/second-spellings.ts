import { showMoney } from '../../base/values/display.ts';
import type { Net, NettedDeal } from '../../recon/netting/nets.ts';
import type { NettingRecord } from '../checkout/records.ts';
import type { PartyFigures } from './choose.ts';
import { isNil } from './figures.ts';
import { mayBeOneFirm } from './firm-names.ts';

/** A counterparty's month in one run or calculation. */
export interface SourcedNet extends Net {
  kind: NettingRecord['kind'];
  source: string;
  entry: number;
}

/** What the workspace has of a month under one name. */
export interface PartyMonth {
  party: string;
  latest: SourcedNet;
  invoice: SourcedNet | undefined;
}

interface Named extends PartyMonth {
  figures: PartyFigures;
}

export const dealKey = ({ deal, side, quantity }: NettedDeal): string => JSON.stringify([deal, side, quantity]);

const amountOf = ({ figures }: Named): string => figures.taken.at(0)?.amount ?? '0';

/** A later run or calculation has just the same deals under the other name. */
function isRenamedTo({ latest: old }: Named, { latest }: Named): boolean {
  const deals = new Set(latest.deals.map(dealKey));
  return (
    latest.entry > old.entry &&
    deals.size === old.deals.length &&
    deals.size > 0 &&
    old.deals.every((deal) => deals.has(dealKey(deal)))
  );
}

const isInvoicedSince = (billed: Named, other: Named): boolean =>
  other.figures.isBilled && (other.invoice?.entry ?? 0) > (billed.invoice?.entry ?? 0);

/** The party whose deals an invoice is for, where its own name has none. The surest sign comes first. */
function ownerOfInvoice(billed: Named, all: readonly Named[]): { owner: Named; isSure: boolean } | undefined {
  const others = all.filter((one) => one !== billed && one.latest.deals.length > 0 && !isNil(amountOf(one)));
  const renamed = others.find((one) => isRenamedTo(billed, one));
  if (renamed) return { owner: renamed, isSure: true };
  if (billed.latest.deals.length > 0) return undefined;
  const alike = others.filter(({ party }) => mayBeOneFirm(party, billed.party));
  const equal = others.filter(
    (one) => amountOf(one) === amountOf(billed) && (!one.figures.isBilled || isInvoicedSince(billed, one)),
  );
  const sure = alike.find((one) => equal.includes(one));
  const owner = sure ?? alike.find(({ figures }) => !figures.isBilled) ?? alike.at(0) ?? equal.at(0);
  return owner && { owner, isSure: owner === sure };
}

/**
 * An invoice under a second spelling stands for the deals under the first, unless those have an invoice of their own.
 * Where the two may be different firms, the figure that gives way is a gap. `figures` are in the order of `months`.
 */
export function withoutSecondSpellings(
  months: readonly PartyMonth[],
  figures: readonly PartyFigures[],
): PartyFigures[] {
  const all = months.map((one, place): Named => ({ ...one, figures: figures[place] }));
  const outcomes = new Map(all.map((one) => [one, one.figures]));
  for (const billed of all.filter((one) => one.figures.isBilled && !isNil(amountOf(one)))) {
    const found = ownerOfInvoice(billed, all);
    if (found) {
      const [kept, left] = found.owner.figures.isBilled ? [found.owner, billed] : [billed, found.owner];
      const [{ item, days, amount }] = left.figures.taken;
      const why = `May be in the invoice of ${kept.party}`;
      const warning = `${showMoney(amount)} of ${left.party} is not accrued, since the invoice of ${kept.party} ${found.isSure ? 'is' : 'may be'} for the same deals. Spell one firm one way in both files, or else give each its deals, and run them again.`;
      const gaps = found.isSure ? [] : days.map((day) => ({ item, day, why }));
      outcomes.set(left, { ...left.figures, taken: [], gaps, warnings: [warning] });
    } else if (billed.latest.deals.length === 0) {
      const warning = `The invoice of ${billed.party} has no deals. If they are under another name, they are accrued twice.`;
      outcomes.set(billed, { ...billed.figures, warnings: [warning, ...billed.figures.warnings] });
    }
  }
  return [...outcomes.values()];
}
