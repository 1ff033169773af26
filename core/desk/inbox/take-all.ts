import { planOnly } from '../../engine/bundle.ts';
import { latestPriceEntry } from '../../prices/standing/snapshot.ts';
import type { Db } from '../../store/workspace.ts';
import { isStanding, type Morning } from './day-inputs.ts';
import { logInbox, sweptThrough, type Swept } from './entries.ts';
import type { Importers } from './imports.ts';
import type { Pass } from './pass.ts';
import { itemOf, type Arrival, type RuledModel } from './survey.ts';

const lastTaking = (db: Db): number =>
  db
    .prepare<[], number>("SELECT entry FROM inbox_files WHERE outcome = 'taken' ORDER BY id DESC LIMIT 1")
    .pluck()
    .get() ?? 0;

/** Prices, then each model's dates in order, then the ledger. Gives false if it stopped because `isOver` said so. */
export async function takeAll(pass: Pass, importers: Importers, isOver: () => boolean): Promise<boolean> {
  const { arrivals, watches, waiting } = pass.survey;
  const mornings = new Map<RuledModel, Morning>();
  async function morningOf(model: RuledModel): Promise<Morning> {
    const plan = mornings.get(model)?.plan ?? (await planOnly(model.bundle, model.name));
    const morning = { model, plan, watches: watches.filter((watch) => watch.model === model) };
    mornings.set(model, morning);
    return morning;
  }
  let [done, isWhole] = [0, true];
  async function step(own: readonly Arrival[], work: () => Promise<void>): Promise<void> {
    isWhole &&= !isOver();
    if (!isWhole) return void waiting.push(...own.map((one) => itemOf(one, 'It is next in line.')));
    if (own.some(({ record }) => !record))
      pass.context.progress(`Taking ${own[0].name}`, (done + own.length / 2) / arrivals.length);
    done += own.length;
    await work();
  }
  async function importAll(kind: keyof Importers): Promise<void> {
    for (const one of arrivals.filter(({ watch }) => watch.rule.kind === kind))
      await step([one], async () => (await import('./imports.ts')).importArrival(pass, one, importers));
  }

  await importAll('prices');
  for (const [model, own] of Map.groupBy(arrivals, ({ watch }) => watch.model)) {
    if (!model) continue;
    const [morning, { takeDay, takeStanding }] = await Promise.all([morningOf(model), import('./days.ts')]);
    const { true: standing = [], false: daily = [] } = Object.groupBy(
      own,
      ({ watch }) => `${isStanding(morning.plan, watch)}` as const,
    );
    for (const one of standing) await step([one], () => takeStanding(pass, morning, one));
    for (const day of Map.groupBy(daily, ({ date }) => date).values())
      await step(day, () => takeDay(pass, morning, day));
  }

  const models = [...new Set(watches.flatMap(({ model }) => model ?? []))];
  const isCalculated = models.some(({ bundle }) => bundle.model.calculation);
  const through = Math.max(latestPriceEntry(pass.db), isCalculated ? lastTaking(pass.db) : 0);
  if (isWhole && models.length > 0 && through > sweptThrough(pass.db, 'estimates')) {
    const { refresh } = await import('./refresh.ts');
    for (const model of models) await refresh(pass, await morningOf(model));
    const rules = watches.filter(({ model }) => model).map(({ rule }) => rule);
    pass.change(rules, (change) => logInbox(change, 'inbox.swept', { chore: 'estimates', through } satisfies Swept));
  }
  await importAll('ledger');
  return isWhole;
}
