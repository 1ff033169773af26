import { Place } from '../../base/place.ts';
import { Refusal } from '../../base/problem.ts';
import { loadSourceFiles, withoutPrices } from '../../recon/runs/sources.ts';
import { saveSource } from '../../store/sources.ts';
import { areSameFiles, baseOf, sourceOf, whyWaiting, withAdditions, type Morning } from './day-inputs.ts';
import { departed, whyAmbiguous } from './look-alikes.ts';
import { doubtAboutDate, whyTooFarAhead } from './odd-dates.ts';
import { open, refusedAsStale } from './open.ts';
import { refusalOfFiles, type Opened, type Pass } from './pass.ts';
import { runDay } from './run-day.ts';
import { itemOf, type Arrival } from './survey.ts';

async function rowsIn({ plan }: Morning, { file, watch }: Opened): Promise<number> {
  const source = new Place(plan.name).find('source', sourceOf(plan, watch), plan.sources);
  return (await loadSourceFiles([{ file, options: watch.rule.options }], source, plan, withoutPrices(plan))).table
    .rowCount;
}

/** Reads each file by itself, refuses those that cannot be read, and gives the rest. */
async function readable(pass: Pass, morning: Morning, files: readonly Opened[]): Promise<Opened[]> {
  const sound = [];
  for (const one of files) {
    const rows = await rowsIn(morning, one).catch(refusalOfFiles);
    if (rows instanceof Refusal) pass.refuse(one, rows);
    else sound.push(one);
  }
  return sound;
}

/** Keeps a file of holdings or rates, for the dates that it will serve. */
export async function takeStanding(pass: Pass, morning: Morning, arrival: Arrival): Promise<void> {
  const opened = await open(pass, arrival);
  for (const one of await readable(pass, morning, opened ? [opened] : []))
    pass.takeAlone([one], 'It serves each date until another comes.', ({ db }) => saveSource(db, one.file));
}

/** Files are read one by one only if they must wait or their run is refused, so that a usual morning reads each once. */
async function settleDay(pass: Pass, morning: Morning, date: string, fresh: Opened[], areSound = false): Promise<void> {
  if (fresh.length === 0) return;
  const { model, plan } = morning;
  const base = baseOf(pass.db, plan, date);
  const additions = fresh.map(({ watch, name, file: { sha256 } }) => ({
    watch,
    source: sourceOf(plan, watch),
    name,
    sha256,
    options: watch.rule.options,
  }));
  const { renamed, others } = departed(pass.survey, base.inputs, fresh);
  const inputs = withAdditions(morning, date, base, additions).filter((input) => !renamed.includes(input));
  const known = fresh.filter((_, place) => base.inputs.some((input) => areSameFiles([input], [additions[place]])));
  const signer = model.signedOff.get(date);
  if (base.run !== null && (signer || known.length === fresh.length)) {
    pass.takeAlone(known, `Run ${base.run} has it already.`);
    for (const one of fresh.filter((other) => !known.includes(other)))
      pass.refuse(one, `${signer} has signed off ${date}. Reopen the date to take this file, or dismiss it.`);
    return;
  }
  const why = whyWaiting(
    morning,
    inputs.map(({ source }) => source),
  );
  const refusal = why ? undefined : await runDay(pass, morning, { date, base, inputs, fresh }).catch(refusalOfFiles);
  if (!why && !refusal) {
    const doubts = [
      ...fresh.flatMap(doubtAboutDate),
      ...others.map(
        ({ name }) =>
          `${name} has left the folder, and still counts. If a new file replaces it, run the date by hand without it.`,
      ),
    ];
    return void pass.harvest.warnings.push(...doubts.map((doubt) => `${model.name}, ${date}: ${doubt}`));
  }
  const sound = areSound ? fresh : await readable(pass, morning, fresh);
  if (sound.length < fresh.length) return settleDay(pass, morning, date, sound, true);
  if (why) for (const one of fresh) pass.note(one, 'waiting', why);
  if (!refusal) return;
  // Each is sound alone. If the refusal names none of them, all are listed, and tried again at each sweep.
  const blamed = fresh.find(({ name }) => name === refusal.problem.file);
  if (!blamed) {
    for (const one of fresh) pass.note(one, 'refused', `${refusal.problem.cause} ${refusal.problem.remedy}`);
    return;
  }
  pass.refuse(blamed, refusal);
  return settleDay(
    pass,
    morning,
    date,
    fresh.filter((one) => one !== blamed),
    true,
  );
}

/** Why files that were waiting at the last sweep still are, found without opening them. */
function whyStillWaiting(pass: Pass, morning: Morning, date: string, arrivals: readonly Arrival[]): string | undefined {
  if (!arrivals.every(({ record }) => record?.outcome === 'waiting')) return undefined;
  const stored = withAdditions(morning, date, baseOf(pass.db, morning.plan, date), []).map(({ source }) => source);
  return whyWaiting(morning, [...stored, ...arrivals.map(({ watch }) => sourceOf(morning.plan, watch))]);
}

/** Deals with one model's arrivals of one date. */
export async function takeDay(pass: Pass, morning: Morning, arrivals: readonly Arrival[]): Promise<void> {
  const why = whyStillWaiting(pass, morning, arrivals[0].date ?? '', arrivals);
  if (why) return void pass.survey.waiting.push(...arrivals.map((one) => itemOf(one, why)));
  const fresh: Opened[] = [];
  for (const arrival of arrivals) {
    const objection = whyAmbiguous(morning, arrival) ?? whyTooFarAhead(arrival, pass.context.now().getTime());
    // With no basis it is judged at each sweep, since another rule's change, or time, may settle it.
    if (objection) {
      pass.note(arrival, 'refused', objection);
      continue;
    }
    const rows = (file: Opened): Promise<number> => rowsIn(morning, file);
    const one = await open(pass, arrival, rows);
    const mayRepeat = morning.plan.sources.get(sourceOf(morning.plan, arrival.watch))?.cumulative;
    if (one && (mayRepeat || !(await refusedAsStale(pass, one, rows)))) fresh.push(one);
  }
  for (const [date, own] of Map.groupBy(fresh, (one) => one.date)) await settleDay(pass, morning, date, own);
}
