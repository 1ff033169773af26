import { DEFAULT_MATERIALITY } from '../store/materiality.ts';
import { entriesOf, type History } from './history.ts';
import type { Controls, ControlChange } from './control-types.ts';

const DEFAULTS: Controls = {
  cycles: [
    { cycle: 'DA', windowDays: 30, account: '5010', offsetDays: 0 },
    { cycle: 'RT', windowDays: 45, account: '5020', offsetDays: 0 },
    { cycle: 'FTR', windowDays: 60, account: '5030', offsetDays: 1 },
    { cycle: 'CAP', windowDays: 90, account: '5040', offsetDays: 0 },
  ],
  materiality: DEFAULT_MATERIALITY,
  payableAccount: '2100',
  costCentres: [],
  adjustmentMonths: null,
  itemAccounts: [],
  partyAccounts: [],
  partyPayables: [],
};

/** A blank value takes its name's away. */
const withPairs = (pairs: [string, string][], more: [string, string][] = []): [string, string][] =>
  [...new Map([...pairs, ...more])].filter(([, value]) => value !== '');

export function changed(controls: Controls, change: ControlChange): Controls {
  if (change.control === 'materiality') return { ...controls, materiality: change.materiality };
  if (change.control === 'adjustments') return { ...controls, adjustmentMonths: change.adjustmentMonths };
  if (change.control === 'items')
    return { ...controls, itemAccounts: withPairs(controls.itemAccounts, change.itemAccounts) };
  if (change.control === 'accounts') {
    return {
      ...controls,
      payableAccount: change.payableAccount ?? controls.payableAccount,
      costCentres: withPairs(controls.costCentres, change.costCentres),
      partyAccounts: withPairs(controls.partyAccounts, change.partyAccounts),
      partyPayables: withPairs(controls.partyPayables, change.partyPayables),
    };
  }
  const { control: _, ...terms } = change;
  const place = controls.cycles.findIndex(({ cycle }) => cycle === terms.cycle);
  return { ...controls, cycles: place < 0 ? [...controls.cycles, terms] : controls.cycles.with(place, terms) };
}

export const controlsOf = (history: History): Controls =>
  entriesOf(history, 'ledger.adopt').reduce((controls, { detail }) => changed(controls, detail.change), DEFAULTS);
