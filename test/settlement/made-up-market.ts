import { billOf, ENERGY, settlementDesk } from './desk.ts';

export const CODES = { da: ['1200', '1210', '1220'], rt: ['1205', '1215', '1225'] };

/** A seeded whole number from `low` to `high`. */
export function dice(seed: number) {
  let state = seed * 2654435761 + 12345;
  return (low: number, high: number) => {
    state = (Math.imul(state ^ (state >>> 15), 2246822519) + 0x9e3779b9) >>> 0;
    return low + ((Math.imul(state ^ (state >>> 13), 3266489917) >>> 8) % (high - low + 1));
  };
}

const money = (cents: number) => (cents / 100).toFixed(2);
const date = (day: number) => `2026-06-${String(day).padStart(2, '0')}`;

/** Days of June at some nodes. Prices are in cents and quantities are whole, so no hour needs rounding. */
export function madeUpHours(roll: ReturnType<typeof dice>, days: number, nodes: string[]) {
  return Array.from({ length: days * 24 }, (_, at) => {
    const energy = { da: roll(1500, 9000), rt: roll(1500, 9000) };
    const pricesOf = (market) => [energy[market], roll(-900, 900), roll(-200, 200)];
    return nodes.map((node) => ({
      node,
      day: Math.floor(at / 24) + 1,
      hour: (at % 24) + 1,
      prices: { da: pricesOf('da'), rt: pricesOf('rt') },
      scheduled: roll(50, 150),
      metered: roll(50, 150),
    }));
  }).flat();
}

export type MadeUpHours = ReturnType<typeof madeUpHours>;

export const priceFile = (hours: MadeUpHours, market: string, version = 1, month = 6) => [
  `datetime_beginning_utc,pnode_id,pnode_name,system_energy_price_${market},congestion_price_${market},marginal_loss_price_${market},total_lmp_${market},version_nbr`,
  ...hours.map(({ node, day, hour, prices: { [market]: parts } }) => {
    const start = new Date(Date.UTC(2026, month - 1, day, hour + 3)).toISOString().slice(0, 19);
    return [start, node.length, node, ...[...parts, parts[0] + parts[1] + parts[2]].map(money), version].join();
  }),
];

export const deskFiles = (hours: MadeUpHours) => {
  const rows = (field) => [
    ENERGY,
    ...hours.map((one) => `${date(one.day)},${one.hour},,${one.node},,LOAD,${one[field]}`),
  ];
  return { schedule: rows('scheduled'), meter: rows('metered') };
};

/** The ISO's statement, with `extra` cents on some codes of its first hour. */
export function statementOf(hours: MadeUpHours, grain: string, extra: Record<string, number> = {}) {
  const sums = new Map<string, number>();
  const add = (code: string, { day, hour }, cents: number) => {
    const key = grain === 'month' ? `${code},,Charge,` : `${code},${date(day)},${grain === 'hour' ? hour : ''}`;
    sums.set(key, (sums.get(key) ?? 0) + cents);
  };
  for (const one of hours) {
    CODES.da.forEach((code, at) => add(code, one, one.scheduled * one.prices.da[at]));
    CODES.rt.forEach((code, at) => add(code, one, (one.metered - one.scheduled) * one.prices.rt[at]));
  }
  for (const [code, cents] of Object.entries(extra)) add(code, hours[0], cents);
  const lines = Array.from(sums, ([key, cents]) => `${key},${money(cents)}`);
  return grain === 'month' ? billOf(lines) : ['charge_code,operating_day,hour_ending,amount', ...lines];
}

/** The hours, with a copy of those that `picks` chooses changed by `change`. */
export const changed = (
  hours: MadeUpHours,
  picks: (one: MadeUpHours[0]) => boolean,
  change: (one: MadeUpHours[0]) => unknown,
) =>
  hours.map((one) => {
    if (!picks(one)) return one;
    const copy = structuredClone(one);
    change(copy);
    return copy;
  });

/** A workspace with the hours' prices as imports 1 and 2. */
export async function deskWith(hours: MadeUpHours) {
  const desk = settlementDesk();
  await desk.prices(priceFile(hours, 'da'), priceFile(hours, 'rt'));
  return {
    ...desk,
    /** The open breaks of the run, by code. */
    async breaksAgainst(iso: string[], model = 'pjm', files = deskFiles(hours)) {
      await desk.reconcile(model, { ...files, iso });
      const { items } = await desk.call('breaks.list', { state: 'open' });
      return items.sort((a, b) => JSON.stringify(a.key).localeCompare(JSON.stringify(b.key)));
    },
  };
}
