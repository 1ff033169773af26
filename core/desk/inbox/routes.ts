import * as z from 'zod';
import { words } from '../../base/inputs.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { CAUSES } from '../../recon/causes/suspicion.ts';
import { accountsAreOn, currentAccounts, samePerson } from '../../store/accounts/authorize.ts';
import type { SweepContext } from '../../store/command.ts';
import type { Db, Workspace } from '../../store/workspace.ts';
import { inboxEntries, sweptThrough } from './entries.ts';

export const routeInput = z.strictObject({
  owner: words(100),
  model: z.string().min(1).optional(),
  counterparty: words(200).optional(),
  cause: z.enum(CAUSES, { error: `must be one of ${CAUSES.join(', ')}` }).optional(),
});

export interface Route extends z.output<typeof routeInput> {
  /** Its entry in the log. It routes the breaks that open after that. */
  route: number;
  by: string;
}

const narrowness = ({ model, counterparty, cause }: Route): number =>
  [model, counterparty, cause].filter(Boolean).length;

/** In the order in which they are tried: those that say more first, then the older. */
export function listRoutes(db: Db): Route[] {
  const removed = new Set(inboxEntries<{ route: number }>(db, 'inbox.unroute').map(({ detail }) => detail.route));
  return inboxEntries<z.output<typeof routeInput>>(db, 'inbox.route')
    .filter(({ id }) => !removed.has(id))
    .map(({ id, actor, detail }) => ({ route: id, ...detail, by: actor }))
    .sort((a, b) => narrowness(b) - narrowness(a));
}

/** An owner's name as their account spells it. Once there are accounts, nobody else can be one. */
export const ownerNamed = (db: Db, owner: string): string | undefined =>
  accountsAreOn(db)
    ? currentAccounts(db).find(({ name, disabled }) => !disabled && samePerson(name, owner))?.name
    : owner;

export const requireOwner = (db: Db, owner: string): string =>
  ownerNamed(db, owner) ??
  refuse({
    code: 'break.owner',
    cause: `${quoted(owner)} has no active account, so cannot own breaks.`,
    remedy: `Name one of: ${currentAccounts(db)
      .flatMap(({ name, disabled }) => (disabled ? [] : name))
      .join(', ')}.`,
  });

export const lastRunEntry = (db: Db): number =>
  db.prepare<[], number>('SELECT entry FROM runs WHERE what_if = 0 ORDER BY id DESC LIMIT 1').pluck().get() ?? 0;

/** Gives owners to the breaks of runs that have not been routed yet, and warns of routes that cannot. */
export async function routeNewBreaks(
  workspace: Workspace,
  changeUnder: SweepContext['changeUnder'],
): Promise<string[]> {
  const { db } = workspace;
  const routes = listRoutes(db);
  const usable = routes.flatMap((route) => {
    const owner = ownerNamed(db, route.owner);
    return owner !== undefined && route.route < lastRunEntry(db) ? [{ ...route, owner }] : [];
  });
  if (usable.length > 0 && lastRunEntry(db) > sweptThrough(db, 'routes'))
    await (await import('./assign.ts')).assignByRoutes(workspace, changeUnder, usable);
  return routes
    .filter(({ owner }) => ownerNamed(db, owner) === undefined)
    .map(
      ({ route, owner }) => `Route ${route} gives no break an owner, because ${quoted(owner)} has no active account.`,
    );
}
