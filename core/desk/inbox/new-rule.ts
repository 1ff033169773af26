import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { FileAccess } from '../../base/files/file-access.ts';
import { refuseFileError } from '../../base/files/file-errors.ts';
import { Place } from '../../base/place.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { isModelFile, planOnly } from '../../engine/bundle.ts';
import { bundleOf, findVersion } from '../../recon/models/versions.ts';
import type { Context } from '../../store/command.ts';
import type { Db } from '../../store/workspace.ts';
import { patternOfName } from './pattern.ts';
import { listRules, type RuleTerms } from './rules.ts';

const unusable = (cause: string, remedy: string): never => refuse({ code: 'inbox.rule', cause, remedy });

async function checkTarget(db: Db, { kind, model, source, market }: RuleTerms): Promise<void> {
  if (market && kind !== 'prices') unusable('Only a rule for prices has a market.', 'Leave the market out.');
  if (kind !== 'model') {
    if (model ?? source) unusable(`A rule for the ${kind} has no model or source.`, 'Leave them out.');
    return;
  }
  if (!model || !source) return unusable('This rule needs a model and one of its sources.', 'Name both.');
  if (isModelFile(model)) unusable('A rule takes a saved model, not a file.', 'Save the model, then give its name.');
  const plan = await planOnly(bundleOf(db, findVersion(db, model)), model);
  new Place(model).find('source', source, plan.sources);
  if (plan.calculation && source === plan.master.name)
    unusable(`${quoted(source)} is calculated, so it takes no file.`, 'Name one of its inputs.');
}

function checkFolder(folder: string): void {
  try {
    if (!statSync(folder).isDirectory())
      refuse({
        code: 'inbox.rule',
        file: folder,
        cause: 'This is not a folder.',
        remedy: 'Name the folder that holds it.',
      });
  } catch (error) {
    refuseFileError(error, folder, 'read');
  }
}

/** The window may watch a folder that the user chose, or files named like one that they chose, and nothing else. */
function requireChosen(db: Db, files: FileAccess, { folder, match }: RuleTerms, sample?: string): void {
  if (listRules(db).some((rule) => rule.folder === folder && rule.match === match)) return;
  const isLikeSample = sample && dirname(sample) === folder && patternOfName(basename(sample)).match === match;
  files.allow(isLikeSample ? sample : folder, 'read');
}

export async function checkedRule(
  { workspace: { db }, files }: Context,
  terms: RuleTerms,
  sample?: string,
): Promise<RuleTerms> {
  requireChosen(db, files, terms, sample);
  checkFolder(terms.folder);
  await checkTarget(db, terms);
  return { ...terms, folder: resolve(terms.folder) };
}
