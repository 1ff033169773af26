import { basename, dirname, resolve } from 'node:path';
import * as z from 'zod';
import { date, nothing, path, readOptions, reason, words } from '../../base/inputs.ts';
import { refuse } from '../../base/problem.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';
import { excuse } from '../../desk/inbox/absences.ts';
import { dismissFiles } from '../../desk/inbox/dismiss.ts';
import { momentOf } from '../../desk/inbox/due.ts';
import { logInbox } from '../../desk/inbox/entries.ts';
import type { Importers } from '../../desk/inbox/imports.ts';
import { checkedRule } from '../../desk/inbox/new-rule.ts';
import { adoptRun, proposeRules } from '../../desk/inbox/propose.ts';
import { expressionOf } from '../../desk/inbox/pattern.ts';
import { lastTaken } from '../../desk/inbox/records.ts';
import { listRoutes, requireOwner, routeInput } from '../../desk/inbox/routes.ts';
import { approveRule, findRule, listRules, ruleInput, rulesInForce, type RuleTerms } from '../../desk/inbox/rules.ts';
import { sweep } from '../../desk/inbox/sweep.ts';
import { bundleOf, findVersion } from '../../recon/models/versions.ts';
import { mutation, query, unattended, type Context } from '../../store/command.ts';

const FILES_SHOWN = 50;

const importers: Importers = {
  async prices(context, order) {
    const command = (await import('./prices.ts')).commands.import;
    const done = await command.run(context, command.input.parse(order));
    // The sweep runs those dates again itself, and Today lists any that it cannot.
    return { warnings: done.warnings.filter((warning) => !warning.startsWith('Prices have changed under')) };
  },
  async ledger(context, order) {
    const command = (await import('./ledger.ts')).commands.import;
    return command.run(context, command.input.parse(order));
  },
};

/** Claims the digest's name before anything is stored. */
function reserveDigest({ workspace, files }: Context, digest: string): void {
  const isTaken = ({ folder, match }: RuleTerms): boolean =>
    folder === dirname(resolve(digest)) && expressionOf(match).test(basename(digest));
  if (listRules(workspace.db).some(isTaken)) {
    const cause = 'A rule takes files of this name, so the digest could replace one.';
    refuse({ code: 'file.clash', file: digest, cause, remedy: 'Choose another name or folder.' });
  }
  files.reserve(digest);
}

/** The run by hand that rules are made from. */
const run = z.int().min(1).optional();

const named = { name: words(100) };

export const commands = {
  add: mutation({
    role: 'analyst',
    input: z.strictObject({
      run,
      rules: z
        .array(ruleInput.extend({ sample: path.optional() }))
        .min(1)
        .max(200),
    }),
    async run(context, input) {
      const rules: RuleTerms[] = [];
      for (const { sample, ...terms } of input.rules) rules.push(await checkedRule(context, terms, sample));
      return context.change((change) => {
        const used = listRules(change.db).map(({ name }) => name);
        for (const rule of rules) logInbox(change, 'inbox.add', { ...rule, home: resolve(context.workspace.path) });
        if (input.run)
          adoptRun(
            change,
            input.run,
            rules.filter(({ name }) => !used.includes(name)),
          );
        return rules.map(({ name }) => findRule(change.db, name));
      });
    },
  }),

  propose: query({
    input: z.strictObject({
      run,
      samples: z.array(
        ruleInput
          .pick({ kind: true, model: true, source: true })
          .extend({ sample: path, options: readOptions.default({}) }),
      ),
    }),
    run: ({ workspace, files }, input) => proposeRules(workspace.db, files, input.samples, input.run),
  }),

  list: query({
    input: nothing,
    run: ({ workspace }) => listRules(workspace.db).map((rule) => stamped(rule)),
  }),

  remove: mutation({
    role: 'analyst',
    input: z.strictObject({ ...named, reason: reason.optional() }),
    run: (context, input) =>
      context.change((change) => {
        const rule = findRule(change.db, input.name);
        logInbox(change, 'inbox.remove', { name: rule.name }, input.reason);
        return rule;
      }),
  }),

  approve: mutation({
    role: 'approver',
    input: z.strictObject({ ...named, reason: reason.optional(), stamp }),
    run: (context, input) =>
      context.change((change) => {
        const rule = findRule(change.db, input.name);
        requireShown(input.stamp, stamped(rule));
        approveRule(change, context.actor, rule, input.reason);
        return findRule(change.db, input.name);
      }),
  }),

  run: unattended({
    long: true,
    input: z.strictObject({
      settle: z.number({ error: 'must be a number of seconds' }).min(0, 'must be 0 or more').default(30),
      asOf: z.string().optional(),
      within: z.number().positive().optional(),
      digest: path.regex(/\.(html?|eml)$/i, 'must be a .html or .eml file').optional(),
    }),
    async run(context, { digest, asOf, ...order }) {
      const moment = asOf === undefined ? undefined : momentOf(asOf);
      // A scheduled sweep of a workspace on a lost drive must not pass for a quiet morning.
      context.workspace.stored('sweep');
      if (digest) reserveDigest(context, digest);
      const report = await sweep(context, { ...order, asOf: moment }, importers);
      if (!digest) return report;
      const { digestOf } = await import('../../desk/inbox/digest.ts');
      await context.files.write(digest, await digestOf(context.workspace.db, report, digest));
      return report;
    },
  }),

  dismiss: mutation({
    role: 'analyst',
    input: z.strictObject({ files: z.array(path).min(1), rule: z.string().optional(), reason: reason.optional() }),
    run: (context, input) => ({
      dismissed: context.change((change) =>
        dismissFiles(
          change,
          input.files.map((file) => basename(file)),
          input.rule,
          input.reason,
        ),
      ),
    }),
  }),

  excuse: mutation({
    role: 'analyst',
    input: z.strictObject({
      rule: words(100),
      dates: z.array(date).default([]),
      isEmptied: z.boolean().default(false),
      reason: reason.optional(),
    }),
    run: (context, input) =>
      context.change((change) => {
        excuse(change, input.rule, input.dates, input.isEmptied, input.reason);
        return { rule: input.rule, dates: input.dates };
      }),
  }),

  /** Where the rules in force were made, if that is not this workspace's path. */
  origin: query({
    input: nothing,
    run: ({ workspace }) => ({
      copyOf: rulesInForce(workspace.db).find(({ home }) => home && home !== resolve(workspace.path))?.home,
    }),
  }),

  taken: query({ input: nothing, run: ({ workspace }) => lastTaken(workspace.db, FILES_SHOWN) }),

  estimates: query({
    input: nothing,
    run: async ({ workspace }) => (await import('../../desk/inbox/morning.ts')).openEstimates(workspace.db),
  }),

  sources: query({
    input: z.strictObject({ model: z.string() }),
    run({ workspace: { db } }, input) {
      const { sources, calculation, master } = bundleOf(db, findVersion(db, input.model)).model;
      return Object.keys(sources).filter((name) => !calculation || name !== master);
    },
  }),

  causes: query({ input: nothing, run: () => routeInput.shape.cause.unwrap().options }),

  routes: query({ input: nothing, run: ({ workspace }) => listRoutes(workspace.db) }),

  route: mutation({
    role: 'analyst',
    input: routeInput,
    run: (context, input) =>
      context.change((change) => {
        if (input.model !== undefined) findVersion(change.db, input.model);
        const route = { ...input, owner: requireOwner(change.db, input.owner) };
        return { route: logInbox(change, 'inbox.route', route), ...route };
      }),
  }),

  unroute: mutation({
    role: 'analyst',
    input: z.strictObject({ route: z.int({ error: 'must be the number of a route' }) }),
    run: (context, { route }) =>
      context.change((change) => {
        const numbers = listRoutes(change.db).map((one) => one.route);
        if (!numbers.includes(route))
          refuse({
            code: 'inbox.unknown',
            cause: `There is no route ${route}.`,
            remedy: `The routes are: ${numbers.join(', ') || 'none'}.`,
          });
        logInbox(change, 'inbox.unroute', { route });
        return { route };
      }),
  }),
};
