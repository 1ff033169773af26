import { hash } from 'node:crypto';
import { closest } from 'fastest-levenshtein';
import { requireRole, type Actor } from '../../store/accounts/authorize.ts';
import { isOwnWork, requireSecondPerson } from '../../store/accounts/second-person.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { BUILT_IN_MODELS } from '../../engine/models/built-in.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';

export interface ModelVersion {
  name: string;
  /** 0 for the built-in model. */
  version: number;
  origin: 'built-in' | 'saved' | 'file';
  by: string | null;
  at: string | null;
  reason: string | null;
  approvedBy: string | null;
  /** Who rejected it or, as its author, withdrew it. Its runs never count. */
  rejectedBy: string | null;
  /** It was made with accounts on, and nobody has approved or rejected it. */
  awaitsApproval: boolean;
}

const mayCount = ({ awaitsApproval, rejectedBy }: ModelVersion): boolean => !awaitsApproval && rejectedBy === null;

export const bundleHash = (bundle: ModelBundle): string => hash('sha256', JSON.stringify(bundle));

/** A model's versions, newest first. */
export function versionsOf(db: Db, name: string): ModelVersion[] {
  const stored = db
    .prepare<[string], Omit<ModelVersion, 'awaitsApproval'> & { verified: number }>(
      `SELECT name, version, iif(saved, 'saved', 'file') AS origin, made.actor AS "by", made.at, made.reason,
         made.verified, approval.actor AS approvedBy,
         (SELECT actor FROM audit WHERE made.verified AND approval.id IS NULL AND action = 'model.reject'
            AND detail ->> 'name' = name AND detail ->> 'version' = version) AS rejectedBy
       FROM model_versions JOIN audit made ON made.id = model_versions.entry
       LEFT JOIN model_approvals USING (name, version) LEFT JOIN audit approval ON approval.id = model_approvals.entry
       WHERE name = ? ORDER BY version DESC`,
    )
    .all(name)
    .map(({ verified, ...row }) => ({
      ...row,
      awaitsApproval: verified === 1 && (row.approvedBy ?? row.rejectedBy) === null,
    }));
  if (!BUILT_IN_MODELS.has(name)) return stored;
  const unmade = { by: null, at: null, reason: null, approvedBy: null, rejectedBy: null, awaitsApproval: false };
  return [...stored, { name, version: 0, origin: 'built-in', ...unmade }];
}

export const modelNames = (db: Db): string[] => [
  ...new Set([
    ...BUILT_IN_MODELS.keys(),
    ...db.prepare<[], string>('SELECT DISTINCT name FROM model_versions ORDER BY name').pluck().all(),
  ]),
];

/** The version that a name stands for, or the one asked for. Running a file never changes what a saved name means. */
export function findVersion(db: Db, name: string, version?: number): ModelVersion {
  const versions = versionsOf(db, name);
  if (versions.length === 0) {
    const names = modelNames(db);
    refuse({
      code: 'model.unknown',
      cause: `There is no model ${quoted(name)}.`,
      remedy: `Did you mean ${quoted(closest(name, names))}? Name one of ${names.join(', ')}, or a .json file.`,
    });
  }
  if (version === undefined)
    return versions.find(({ origin, rejectedBy }) => origin !== 'file' && rejectedBy === null) ?? versions[0];
  return (
    versions.find((one) => one.version === version) ??
    refuse({
      code: 'model.unknown',
      cause: `The model ${quoted(name)} has no version ${version}.`,
      remedy: `Its newest is ${versions[0].version}.`,
    })
  );
}

export function bundleOf(db: Db, { name, version }: Pick<ModelVersion, 'name' | 'version'>): ModelBundle {
  const builtIn = version === 0 && BUILT_IN_MODELS.get(name);
  if (builtIn) return { model: builtIn, scripts: [] };
  const select = db.prepare<[string, number], string>(
    'SELECT bundle FROM model_versions WHERE name = ? AND version = ?',
  );
  return JSON.parse(select.pluck().get(name, version) ?? '') as ModelBundle;
}

/** The stored version that a model file is: the newest, or the one in force. An older one must be approved anew. */
export function versionOfFile(db: Db, bundle: ModelBundle): ModelVersion | undefined {
  const versions = versionsOf(db, bundle.model.name);
  const current = [versions.find(mayCount), versions.at(0)];
  return current.find((version) => version && bundleHash(bundleOf(db, version)) === bundleHash(bundle));
}

/** Why a version's runs are what-if; undefined if they count. */
export function whyNotInForce(db: Db, { name, version, awaitsApproval, rejectedBy }: ModelVersion): string | undefined {
  if (rejectedBy !== null) return `${rejectedBy} has rejected version ${version} of ${quoted(name)}`;
  if (awaitsApproval) return `version ${version} of ${quoted(name)} awaits a second person's approval`;
  const later = versionsOf(db, name).find((one) => one.origin === 'saved' && mayCount(one));
  if (later && later.version > version) return `version ${later.version} of ${quoted(name)} has replaced this one`;
  return undefined;
}

/** Stores a checked bundle as its model's next version. */
export function addVersion(
  { db, log }: Change,
  bundle: ModelBundle,
  origin: 'saved' | 'file',
  reason?: string,
): ModelVersion {
  const { name } = bundle.model;
  const version = (versionsOf(db, name).at(0)?.version ?? 0) + 1;
  const entry = log('model.version', { name, version, origin, sha256: bundleHash(bundle) }, reason);
  const insert = db.prepare('INSERT INTO model_versions VALUES (?, ?, ?, ?, ?)');
  insert.run(name, version, JSON.stringify(bundle), Number(origin === 'saved'), entry);
  return findVersion(db, name, version);
}

function requirePending({ name, version, awaitsApproval }: ModelVersion): void {
  if (awaitsApproval) return;
  refuse({
    code: 'model.approved',
    cause: `Version ${version} of ${quoted(name)} is not waiting for a decision.`,
    remedy: 'There is nothing to do.',
  });
}

/** Its author may withdraw a version. Anyone else must be an approver. */
export function rejectVersion({ db, log }: Change, actor: Actor, found: ModelVersion, reason: string): ModelVersion {
  const { name, version, by } = found;
  requirePending(found);
  if (!isOwnWork(actor, by ?? '')) requireRole(actor, 'approver');
  log('model.reject', { name, version }, reason);
  return findVersion(db, name, version);
}

export function approveVersion({ db, log }: Change, actor: Actor, found: ModelVersion, reason?: string): ModelVersion {
  const { name, version, by } = found;
  requirePending(found);
  requireSecondPerson(actor, by ?? '', `made version ${version} of ${quoted(name)}`);
  const entry = log('model.approve', { name, version }, reason);
  db.prepare('INSERT INTO model_approvals VALUES (?, ?, ?)').run(name, version, entry);
  return findVersion(db, name, version);
}
