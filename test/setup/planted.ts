import { hash } from 'node:crypto';
import Papa from 'papaparse';

/** What a row says, however a file spells it. Quantities are in thousandths and prices in cents. */
type Deal = { ref: string; day: number; hour: number; code: string; quantity: number; price: number };

const CODES = { WEST: 'Western Hub', EAST: 'Eastern Hub', NORTH: 'N. Illinois', AEP: 'AD Hub', DOM: 'Dominion' };
const HEADERS = {
  ref: ['Ticket', 'Ref', 'Deal No', 'Confirm #', 'Kennung'],
  day: ['Day', 'Delivery Date', 'Datum', 'op_day', 'Flow'],
  hour: ['HE', 'Hour', 'hour_ending', 'Slot'],
  code: ['Point', 'Location', 'Ort', 'unit', 'Where'],
  quantity: ['Quantity', 'MWh', 'Menge', 'vol', 'How much'],
  price: ['Px', 'Price', 'Preis', 'Rate', 'Dear'],
};
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const DATES = [
  (y, m, d) => `${y}-${m}-${d}`,
  (y, m, d) => `${d}/${m}/${y}`,
  (y, m, d) => `${+m}/${+d}/${y}`,
  (y, m, d) => `${d}.${m}.${y}`,
  (y, m, d) => `${d}-${MONTHS[m - 1]}-${y}`,
  (y, m, d) => `${y}${m}${d}`,
];
const FIRST_DAY = Date.UTC(2026, 5, 1);
const at = (day: number, hours = 0) => new Date(FIRST_DAY + (day * 24 + hours) * 3_600_000).toISOString();

function dice(seed: number) {
  let throws = 0;
  const below = (count: number) => hash('sha256', `${seed} ${throws++}`, 'buffer').readUInt32LE() % Math.floor(count);
  return {
    below,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
    shuffled: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, place: below(2 ** 30) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}

/** Two files of the same deals, spelled in different ways, with errors in up to a fifth of their rows. */
export function plantedFiles(seed: number, signs?: { shownBy: 'side' | 'columns'; in: 'ours' | 'theirs' }) {
  const { below, pick, shuffled } = dice(seed);
  const count = pick([10, 10, 12, 15, 20, 30, 60, 150, 500]);
  const isMeter = below(3) === 0;
  const has = { ref: below(3) === 0, hour: isMeter || below(2) === 0, price: below(4) > 0 };
  const codes = Object.keys(CODES).slice(0, 1 + below(Math.min(5, count / 5)));
  const [firstDay, days, isSigned, isRound] = [
    below(20),
    pick([1, 3, 10, 40]),
    below(3) === 0 || signs,
    has.price && below(2),
  ];
  const deal = (n: number): Deal => ({
    ref: String(40_100 + n * 7),
    day: firstDay + (isMeter ? Math.floor(n / codes.length / 24) : below(days)),
    hour: 1 + (isMeter ? Math.floor(n / codes.length) % 24 : below(24)),
    code: codes[n % codes.length],
    quantity: (isRound ? 25_000 * (1 + below(4)) : 10 * (100 + below(90_000))) * (isSigned && below(2) ? -1 : 1),
    price: 2000 + below(7000),
  });
  const ours = Array.from({ length: count }, (_, n) => deal(n));

  const errors = {
    sign: (one) => [{ ...one, quantity: -one.quantity }],
    day: (one) => [{ ...one, day: one.day + pick([-1, 1, 1, 2]) }],
    hour: (one) => [{ ...one, hour: (one.hour % 24) + 1 }],
    factor: (one) => [{ ...one, quantity: one.quantity * pick([10, 1000]) }],
    code: (one) => [{ ...one, code: pick(Object.keys(CODES).filter((code) => code !== one.code)) }],
    amount: (one) => [
      has.price ? { ...one, price: one.price + pick([1, -1, 500]) } : { ...one, quantity: one.quantity + 10 },
    ],
    missing: () => [],
    extra: (one) => [one, deal(count + below(count))],
    twice: (one) => [one, one],
  };
  // Errors of one kind look the most like a rule.
  const kinds = below(2) ? Object.keys(errors) : [pick(Object.keys(errors))];
  const wrong = new Set(shuffled(ours).slice(0, 1 + below(count / 5)));
  const theirs = ours.flatMap((one) => (wrong.has(one) ? errors[pick(kinds)](one) : [one]));

  const habit = pick(['none', 'none', 'none', 'sign', 'units', 'aliases', 'lag', 'instants']);
  const [prefix, ownIds] = [pick(['', 'T-']), below(3) === 0];
  function file(deals: Deal[], own: string, dates: typeof DATES, shownBy?: 'side' | 'columns') {
    const header = Object.fromEntries(Object.entries(HEADERS).map(([part, names]) => [part, pick(names)]));
    const [spell, hourMark] = [pick(dates), pick(['', '', 'HE'])];
    const quantityOf = (one: Deal) => {
      const value = own === 'units' ? one.quantity : (own === 'sign' ? -one.quantity : one.quantity) / 1000;
      if (shownBy === 'side') return { 'B/S': value < 0 ? 'Sell' : 'Buy', [header.quantity]: Math.abs(value) };
      return shownBy
        ? { Debit: value > 0 ? value : '', Credit: value < 0 ? -value : '' }
        : { [header.quantity]: value };
    };
    const rows = deals.map((one, n) => ({
      ...(has.ref && { [header.ref]: prefix + one.ref }),
      ...(ownIds && { 'Line No': n + 1 }),
      ...(own === 'instants' && has.hour
        ? { intervalStartUtc: at(one.day, one.hour + 3) }
        : {
            [header.day]: spell(...at(one.day + Number(own === 'lag')).split(/[-T]/)),
            ...(has.hour && { [header.hour]: hourMark + one.hour }),
          }),
      [header.code]: own === 'aliases' ? CODES[one.code] : one.code,
      ...quantityOf(one),
      ...(has.price && { [header.price]: (one.price / 100).toFixed(2) }),
    }));
    return { deals, text: Papa.unparse(rows, { columns: shuffled(Object.keys(rows[0])) }) };
  }
  return {
    ours: file(ours, 'none', DATES, signs?.in === 'ours' ? signs.shownBy : undefined),
    theirs: file(
      below(3) ? shuffled(theirs) : theirs,
      habit,
      DATES,
      signs?.in === 'theirs' ? signs.shownBy : undefined,
    ),
    /** Equal for two deals that nothing in the files tells apart. */
    gist: (one: Deal) => JSON.stringify(Object.entries(one).filter(([part]) => has[part] !== false)),
    story: `seed ${seed}: ${count} rows, ${wrong.size} errors (${kinds}), their habit: ${habit}`,
  };
}
