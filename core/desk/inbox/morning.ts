import { counted } from '../../base/problem.ts';
import { showMoney } from '../../base/values/display.ts';
import { readHistory } from '../../ledger/history.ts';
import { loadBook } from '../../ledger/load.ts';
import { proofOf } from '../../ledger/overview.ts';
import { openProposals } from '../../ledger/proposals.ts';
import { listCalculations } from '../../recon/calculated/store.ts';
import { modelNames, versionsOf } from '../../recon/models/versions.ts';
import { modelsWithQueues } from '../../recon/queue/store.ts';
import { runOfDay, runSummary } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { overviewOf } from '../today/overview.ts';
import { estimatesOf } from './entries.ts';
import { listRules } from './rules.ts';

/** Each calculated model's newest estimate, unless its statement has come. */
export function openEstimates(db: Db) {
  const newest = [...new Map(estimatesOf(db).map((one) => [one.model, one])).values()];
  const open = newest.filter(({ model, date }) => runOfDay(db, model, date) === null);
  return (open.length > 0 ? listCalculations(db) : []).filter(({ calculation }) =>
    open.some((one) => one.calculation === calculation),
  );
}

async function awaitingApproval(db: Db): Promise<string[]> {
  const { held, pending, conflicts } = proofOf(await loadBook(db));
  const proposals = openProposals(readHistory(db)).length;
  return [
    ...(held > 0 ? [`${counted(held, 'held revision')}, with ${showMoney(pending)} pending`] : []),
    ...(conflicts > 0 ? [`${counted(conflicts, 'conflict')} in the ledger`] : []),
    ...(proposals > 0 ? [`${counted(proposals, 'change')} to the ledger's controls`] : []),
    ...modelNames(db)
      .flatMap((name) => versionsOf(db, name))
      .flatMap(({ name, version, awaitsApproval }) =>
        awaitsApproval ? `Version ${version} of the model ${name}` : [],
      ),
    ...listRules(db).flatMap(({ name, awaitsApproval }) => (awaitsApproval ? `The inbox rule ${name}` : [])),
  ];
}

/** Where the desk stands: each model's latest day and its open breaks, the estimates, and what awaits approval. */
export async function standingOfDesk(db: Db) {
  const models = [];
  for (const model of modelsWithQueues(db)) {
    const { days, outstanding, causes } = await overviewOf(db, model);
    models.push(...days.slice(-1).map(({ run }) => ({ ...runSummary(db, run), outstanding, causes })));
  }
  return { models, estimates: openEstimates(db), approvals: await awaitingApproval(db) };
}
