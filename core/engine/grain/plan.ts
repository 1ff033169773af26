import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import type { FieldType } from '../../base/tables/column.ts';
import type { Field } from '../../read/fields/field.ts';
import type { GrainPlan } from './schema.ts';

const TEXTS: FieldType[] = ['code', 'text'];
const BOTH = ['master', 'matcher'] as const;

/** For each key that names fields: the sides that must have them, and their types. */
export const GRAIN_FIELDS = {
  line: [BOTH, TEXTS],
  day: [BOTH, ['date']],
  hour: [BOTH, ['hour']],
  detail: [BOTH, TEXTS],
  into: [BOTH, ['text']],
  covers: [['matcher'], TEXTS],
  billedFrom: [['matcher'], ['date']],
  billedThrough: [['matcher'], ['date']],
  version: [['matcher'], [...TEXTS, 'decimal']],
  parts: [['matcher'], [...TEXTS, 'decimal', 'date', 'hour']],
  hours: [['master'], ['decimal']],
} satisfies Partial<Record<keyof GrainPlan, [readonly (typeof BOTH)[number][], FieldType[]]>>;

type BySide = Record<(typeof BOTH)[number], { fields: ReadonlyMap<string, Field> }>;

export function checkGrain(grain: GrainPlan, sources: BySide, compared: string | undefined, place: Place): void {
  for (const [key, [sides, types]] of Object.entries(GRAIN_FIELDS)) {
    for (const name of [grain[key as keyof typeof GRAIN_FIELDS] ?? []].flat()) {
      for (const side of sides) {
        const { type } = place.at(key).find('field', name, sources[side].fields);
        if (!types.some((one) => one === type))
          place
            .at(key)
            .refuse(`this needs a field of type ${types.join(' or ')}, and ${quoted(name)} is of type ${type}.`);
      }
    }
  }
  if (sources.master.fields.get(compared ?? '')?.type !== 'decimal')
    place.refuse("the matcher's first comparison must be of the amounts.");
}

/** A grain changes the master's rows, so no other matcher can have one, nor share a master that is added up to it. */
export function checkGrains(
  matchers: readonly { grain?: GrainPlan; source: BySide['matcher'] }[],
  calculation: { keys: string[]; fills: ReadonlyMap<string, string>; netting?: { statedPrice?: string } } | undefined,
  place: Place,
): void {
  const at = matchers.findLastIndex(({ grain }) => grain);
  const grain = matchers[at]?.grain;
  if (calculation?.netting && !(grain?.line.length === 1 && grain.detail && grain.usually === 'month' && !grain.hour))
    place.refuse(
      'netting needs a grain that is usually "month", with the counterparty as its "line" and the deal as its "detail".',
    );
  const price = calculation?.netting?.statedPrice;
  if (price) place.at(at, 'source').find('field', price, matchers[at].source.fields);
  if (!grain) return;
  const own: Place = place.at(at, 'grain');
  if ((calculation ? matchers : matchers.filter((one) => one.grain)).length > 1)
    own.refuse(calculation ? 'a calculated model with a grain has one matcher.' : 'only one matcher can have a grain.');
  if (!calculation) return;
  for (const field of grain.line)
    if (!calculation.keys.includes(field)) own.at('line').unknown('key', field, calculation.keys);
  if (calculation.fills.get(grain.into) !== 'grain')
    own.at('into').refuse(`the calculation must fill ${quoted(grain.into)} with the "grain".`);
}
