import { jointWith, suspicionsOf } from '../../recon/causes/find.ts';
import { CLEARED, WITHDRAWN } from '../../recon/breaks/standing.ts';
import { idOf, type Found } from '../../recon/queue/worklist.ts';
import { counted, refuse } from '../../base/problem.ts';
import { checkSize } from './dossier.ts';
import { addresseeOf, itemOf, type Addressee, type Item } from './parties.ts';

/** The breaks that go into one package. */
export interface Claimable extends Pick<Addressee, 'party' | 'isUnnamed'> {
  items: Item[];
  /** How many of them were not chosen, and came along with one that was. */
  partners: number;
  warnings: string[];
}

/** The breaks that hold the rest of a break's cause. A `partial` row's candidate is no break, and gives null. */
function partnersOf({ found: { list, one }, section, own }: Item): (Item | null)[] {
  const owners = list.breaks.breakOf[list.breaks.section[one]];
  return own
    .flatMap((exception) => [suspicionsOf(section).partner[exception], ...jointWith(section, exception)])
    .filter((partner) => partner >= 0 && !own.includes(partner))
    .map((partner) => (owners[partner] < 0 ? null : itemOf({ list, one: owners[partner] })));
}

/** Half of a shift or an alias is no claim: each chosen break is followed by its partner, if that is the party's too. */
export function claimableOf(breaks: readonly Found[], to?: string): Claimable {
  checkSize(breaks.length);
  const cleared = breaks.find(({ list, one }) => list.state[one] === CLEARED);
  if (cleared) {
    refuse({
      code: 'dispute.cleared',
      cause: `Break ${idOf(cleared)} is cleared: its rows have been reconciled, so there is nothing to claim.`,
      remedy: 'Leave it out.',
    });
  }
  const chosen = breaks.map(itemOf);
  const { party, isUnnamed, owns, doubtsAbout } = addresseeOf(chosen, to);
  const byId = new Map<string, Item>();
  const halves = new Set<Item>();
  for (const waiting = chosen.toReversed(); waiting.length > 0;) {
    const [item] = waiting.splice(-1);
    if (byId.has(idOf(item.found))) continue;
    byId.set(idOf(item.found), item);
    for (const partner of partnersOf(item)) {
      if (partner && owns(partner)) waiting.push(partner);
      else halves.add(item);
    }
  }
  const items = [...byId.values()];
  const withdrawn = breaks.filter(({ list, one }) => list.state[one] === WITHDRAWN).length;
  const warnings = doubtsAbout(items);
  if (halves.size > 0) {
    warnings.push(
      `${counted(halves.size, 'break is', 'breaks are')} claimed in full, without the row that the likely cause points to. That row is only a candidate, or is not known to be this counterparty's.`,
    );
  }
  if (withdrawn > 0)
    warnings.push(`${counted(withdrawn, 'break is', 'breaks are')} withdrawn: the rows are not in the latest files.`);
  return { party, isUnnamed, items, partners: items.length - chosen.length, warnings };
}
