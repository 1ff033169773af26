import builtIn from '../../../assets/calendars.json' with { type: 'json' };
import { THIS_DAY, THIS_HOUR, THIS_NODE } from '../../engine/calculation/plan-types.ts';
import { FILLS } from '../../engine/calculation/schema.ts';
import type { BlockJson, CalendarJson, HolidayJson } from '../../engine/calendars/schema.ts';
import { FUNCTIONS, LOOKUP_USAGE, type Signature } from '../../engine/formulas/expression.ts';
import { COMPONENTS, MARKETS } from '../../engine/formulas/prices.ts';

/** What is built into the language of models, for the editor to offer. */
export const LANGUAGE = {
  functions: new Map<string, Pick<Signature, 'usage' | 'needsTime'>>([
    ...Object.entries(FUNCTIONS),
    ['LOOKUP', { usage: LOOKUP_USAGE }],
  ])
    .entries()
    .toArray(),
  markets: MARKETS,
  components: COMPONENTS,
  current: { day: THIS_DAY, hour: THIS_HOUR, node: THIS_NODE },
  fills: FILLS,
  ...(builtIn as unknown as {
    calendars: Record<string, CalendarJson>;
    blocks: Record<string, BlockJson>;
    holidays: Record<string, HolidayJson[]>;
  }),
};

export type ModelLanguage = typeof LANGUAGE;
