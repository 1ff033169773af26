const SIDES = ['ours', 'theirs'];

const rowsOf = (part) => SIDES.flatMap((side) => part[side] ?? []);
const ties = ({ ours, theirs }) => ours !== undefined && ours.price === theirs?.price;
const isLone = (part) => rowsOf(part).length === 1;
const impactOf = ({ ours, theirs }) => (theirs?.price ?? 0) - (ours?.price ?? 0);

/** What is still in the files, or else what was last there. */
function shown(parts) {
  const live = parts.filter(({ withdrawn }) => !withdrawn);
  return live.length > 0 ? live : parts.slice(-1);
}

const figuresOf = (parts) =>
  shown(parts)
    .map(({ ours, theirs, withdrawn }) => [ours?.price, theirs?.price, withdrawn].join())
    .sort()
    .join(' ');

/**
 * The break queue as plain objects, every date's in full. A part is a pair of rows that differ, or a lone row, and a
 * break is the parts with one id. Nothing is ever retired here, since retirement must not show.
 */
export class SimpleQueue {
  /** Each date's results, and the parts that were open after it. */
  days = new Map();
  /** Every break there has been, with what people did to it. */
  breaks = new Map();
  signedOff = new Set();

  /** With `ofOwnDate`, another date's row is another trade. With `repeats`, a key alone does not name a break. */
  constructor({ ofOwnDate, repeats }) {
    Object.assign(this, { ofOwnDate, repeats });
  }

  dates() {
    return [...this.days.keys()].sort();
  }

  openBefore(date) {
    return this.days.get(this.dates().findLast((one) => one < date))?.open ?? [];
  }

  /** `rows` are the files' own: each a side, a deal and a price. */
  run(date, rows) {
    const earlier = this.openBefore(date);
    const results = [...Map.groupBy(rows, ({ deal }) => deal).values()].map((own) =>
      Object.fromEntries(own.map((row) => [row.side, row])),
    );
    const isAccepted = ({ id }) =>
      this.state(id) === 'accepted' && this.breaks.get(id).figures === figuresOf(earlier.filter((p) => p.id === id));
    const waiting = earlier.filter((part) => isLone(part) && !part.withdrawn && !isAccepted(part)).flatMap(rowsOf);
    for (const result of results.filter(isLone)) {
      const [{ deal, side }] = rowsOf(result);
      const late = waiting.find((row) => row.deal === deal && row.side !== side);
      if (late) Object.assign(result, { [late.side]: late, carried: late });
    }
    this.days.set(date, { open: [], ...this.days.get(date), results });
    for (const later of this.dates().filter((one) => one >= date)) this.#advance(later);
    this.#notice(this.days.get(this.dates().at(-1)).open);
  }

  #advance(date) {
    const day = this.days.get(date);
    const old = [...this.openBefore(date), ...day.open.filter((part) => part.date === date)];
    const holds = (result, part, row) => {
      if (result[row.side]?.deal !== row.deal) return false;
      if (result.carried?.side !== row.side) return !this.ofOwnDate || part.date === date;
      // A row that tied as it was carried says nothing of a row that has changed since.
      const isOffered = (one) => one.date !== date && !one.withdrawn && one[row.side]?.deal === row.deal;
      const isSound = old.some((one) => isOffered(one) && one[row.side].price === result.carried.price);
      if (isSound && row.price === result.carried.price) return true;
      return !isSound && !ties(result) && (!this.ofOwnDate || part.date === date || (isLone(part) && !part.withdrawn));
    };
    const has = (result, part) => rowsOf(part).some((row) => holds(result, part, row));
    const idOf = (result) => {
      const [{ deal, side }] = rowsOf(result);
      const isTaken = (id) => old.some((part) => part.id === id);
      if (this.repeats) {
        const [heir] = SIDES.flatMap((one) => old.filter((part) => part[one] && holds(result, part, part[one])));
        let id = `${deal} ${side}`;
        while (isTaken(id)) id += '+';
        return heir?.id ?? id;
      }
      const own = this.ofOwnDate ? `${deal} ${date}` : deal;
      return isTaken(own) ? own : (old.find((part) => has(result, part))?.id ?? own);
    };
    const fresh = day.results
      .filter((result) => !ties(result))
      .map((result) => ({ ...result, id: idOf(result), deal: rowsOf(result)[0].deal, date }));
    const staying = old.flatMap((part) => {
      const result = day.results.find((one) => has(one, part));
      if (!result) return part.date === date ? { ...part, withdrawn: true } : part;
      if (!ties(result) && !fresh.some(({ id }) => id === part.id)) return { ...part, withdrawn: true };
      const left =
        ties(result) || part.date === date || part.withdrawn
          ? []
          : rowsOf(part).filter((row) => !holds(result, part, row));
      return left.map((row) => ({ id: part.id, deal: part.deal, date: part.date, [row.side]: row }));
    });
    day.open = [...staying, ...fresh];
  }

  #notice(open) {
    const now = Map.groupBy(open, ({ id }) => id);
    for (const [id, known] of this.breaks) if (!now.has(id)) Object.assign(known, { parts: undefined, decisions: [] });
    for (const [id, parts] of now) {
      const known = this.breaks.get(id) ?? { id, deal: parts[0].deal, notes: [], decisions: [] };
      if (known.figures !== figuresOf(parts)) for (const decision of known.decisions) decision.isOutdated = true;
      this.breaks.set(id, Object.assign(known, { parts, figures: figuresOf(parts) }));
    }
  }

  /** `act` is a state and, for a match by hand, its breaks. It is taken back by setting its `undone`. */
  decide(ids, act) {
    for (const id of ids) this.breaks.get(id).decisions.push({ act });
  }

  decisionOn(id) {
    return this.breaks.get(id).decisions.findLast(({ act }) => !act.undone);
  }

  state(id) {
    const { parts } = this.breaks.get(id) ?? {};
    if (!parts) return 'cleared';
    const { act } = this.decisionOn(id) ?? {};
    const stands = (one) => this.decisionOn(one)?.act === act && !this.decisionOn(one).isOutdated;
    if (act?.state === 'accepted' && (act.match ?? [id]).every(stands)) return 'accepted';
    if (parts.every(({ withdrawn }) => withdrawn)) return 'withdrawn';
    return act && act.state !== 'accepted' ? act.state : 'open';
  }

  /** The breaks that are not cleared. */
  list() {
    return [...this.breaks.values()]
      .filter(({ parts }) => parts)
      .map(({ id, deal, parts, notes }) => ({
        id,
        deal,
        notes,
        parts: shown(parts),
        state: this.state(id),
        impact: shown(parts).reduce((sum, part) => sum + impactOf(part), 0),
      }));
  }
}
