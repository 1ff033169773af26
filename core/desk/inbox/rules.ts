import * as z from 'zod';
import { date, path, readOptions, words } from '../../base/inputs.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { requireSecondPerson } from '../../store/accounts/second-person.ts';
import type { Actor } from '../../store/accounts/authorize.ts';
import type { Change } from '../../store/audit.ts';
import type { Logged } from '../../store/check.ts';
import type { Mandate } from '../../store/mandate.ts';
import type { Db } from '../../store/workspace.ts';
import { inboxEntries, logInbox } from './entries.ts';

const MOST_LAG = 60;

export const ruleInput = z.strictObject({
  name: words(100),
  folder: path,
  match: words(255)
    .refine((text) => !/[\\/]/.test(text), "must be a file's name, without a folder")
    .refine((text) => !/[{}]/.test(text.replace('{date}', '')), 'may have {date} once, and no other braces'),
  kind: z.enum(['model', 'prices', 'ledger']),
  model: z.string().min(1).optional(),
  source: z.string().min(1).optional(),
  due: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time such as 06:30')
    .transform((time) => time.padStart(5, '0'))
    .optional(),
  lag: z
    .int({ error: 'must be a whole number of business days' })
    .min(0, 'must be 0 or more')
    .max(MOST_LAG, `must be at most ${MOST_LAG} business days`)
    .default(0),
  /** Earlier files are left alone: by the date in their name, else by when they were written. */
  since: date.optional(),
  market: z.enum(['da', 'rt']).optional(),
  options: readOptions.default({}),
});

export type RuleTerms = z.output<typeof ruleInput>;

export interface InboxRule extends RuleTerms {
  /** The path of the workspace in which it was made. */
  home?: string;
  entry: number;
  by: string;
  approvedBy: string | null;
  /** It was made with accounts on. Until it is approved, any earlier rule of its name stands. */
  awaitsApproval: boolean;
}

/** By name. A rule that is in force comes before the change to it that awaits approval. */
export function rulesAfter(history: readonly Logged<RuleTerms>[]): InboxRule[] {
  let rules: InboxRule[] = [];
  for (const { id, action, actor, verified, detail } of history) {
    const own = rules.filter(({ name }) => name === detail.name);
    rules = rules.filter(({ name }) => name !== detail.name);
    if (action === 'inbox.approve')
      rules.push(...own.slice(-1).map((rule) => ({ ...rule, approvedBy: actor, awaitsApproval: false })));
    if (action !== 'inbox.add') continue;
    if (verified) rules.push(...own.filter(({ awaitsApproval }) => !awaitsApproval));
    rules.push({ ...detail, entry: id, by: actor, approvedBy: null, awaitsApproval: verified === 1 });
  }
  return rules.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

export const ruleHistory = (db: Db): Logged<RuleTerms>[] =>
  inboxEntries(db, 'inbox.add', 'inbox.approve', 'inbox.remove');

export const listRules = (db: Db): InboxRule[] => rulesAfter(ruleHistory(db));

export const rulesInForce = (db: Db): InboxRule[] => listRules(db).filter(({ awaitsApproval }) => !awaitsApproval);

/** The newest rule of a name. */
export function findRule(db: Db, name: string): InboxRule {
  const rules = listRules(db);
  const names = [...new Set(rules.map((rule) => rule.name))];
  return (
    rules.findLast((rule) => rule.name === name) ??
    refuse({
      code: 'inbox.unknown',
      cause: `The inbox has no rule ${quoted(name)}.`,
      remedy: `Its rules are: ${names.join(', ') || 'none'}.`,
    })
  );
}

export function approveRule(
  change: Change,
  actor: Actor,
  { name, by, entry, awaitsApproval }: InboxRule,
  reason?: string,
): void {
  if (!awaitsApproval) {
    const cause = `The rule ${quoted(name)} is not waiting for a decision.`;
    refuse({ code: 'inbox.approved', cause, remedy: 'There is nothing to do.' });
  }
  requireSecondPerson(actor, by, `made the rule ${quoted(name)}`);
  logInbox(change, 'inbox.approve', { name, rule: entry }, reason);
}

/** Where a rule's files go, in words. */
export const targetOf = ({ kind, model, source }: Pick<RuleTerms, 'kind' | 'model' | 'source'>): string =>
  kind === 'model' ? `${model}: ${source}` : kind;

export function mandateOf(rules: readonly InboxRule[]): Mandate {
  const names = [...new Set(rules.map(({ name }) => JSON.stringify(name)))];
  return { author: rules[0].by, title: `Inbox ${names.length > 1 ? 'rules' : 'rule'} ${names.join(', ')}` };
}
