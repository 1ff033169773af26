import { counted } from '../../base/problem.ts';
import { isOwnWork } from '../../store/accounts/second-person.ts';
import { compareWithLog, loggedEntries, type Check } from '../../store/check.ts';
import { isMandated, unsignedEntries } from '../../store/mandate.ts';
import { mandateOf, ruleHistory, rulesAfter } from './rules.ts';
import { INBOX_ACTIONS, inboxEntries } from './entries.ts';
import { RECORD_FIELDS, type FileRecord } from './records.ts';

export const checkInbox: Check = (scope) => {
  const { db, fail } = scope;
  const listed = new Set(db.prepare<[], number>('SELECT entry FROM inbox_entries').pluck().all());
  for (const { id } of loggedEntries(db, ...INBOX_ACTIONS))
    if (!listed.delete(id)) fail('The log has a change to the inbox that is not stored.', id);
  for (const entry of listed) fail('A stored change to the inbox is not in the log.', entry);

  const rows = db
    .prepare<[], FileRecord & { entry: number }>(`SELECT entry, ${RECORD_FIELDS.join()} FROM inbox_files ORDER BY id`)
    .all();
  const entries = Array.from(
    Map.groupBy(rows, ({ entry }) => entry),
    ([entry, own]) => ({
      entry,
      detail: { files: own.map((row) => ({ ...row, entry: undefined })) },
    }),
  );
  compareWithLog(scope, 'record of files', ['inbox.files', 'inbox.dismiss'], entries);

  const authors = new Map(inboxEntries(db, 'inbox.add').map(({ id, actor }) => [id, actor]));
  for (const { id, actor, verified, detail } of inboxEntries<{ rule: number }>(db, 'inbox.approve'))
    if (isOwnWork({ name: actor, verified: verified === 1 }, authors.get(detail.rule) ?? actor))
      fail('A rule was approved by its own author.', id);
  const history = ruleHistory(db);
  const routes = inboxEntries(db, 'inbox.route');
  for (const { id, actor, reason } of unsignedEntries(db).filter(isMandated)) {
    const titles = [
      ...rulesAfter(history.filter((entry) => entry.id < id))
        .filter(({ by, awaitsApproval }) => by === actor && !awaitsApproval)
        .map((rule) => `${mandateOf([rule]).title},`),
      ...routes.filter((route) => route.id < id && route.actor === actor).map((route) => `Route ${route.id},`),
    ];
    const claimed = `${reason?.replace(/^Inbox rules/, 'Inbox rule')},`;
    if (!titles.some((title) => claimed.startsWith(title))) fail('This change names a rule that was not in force.', id);
  }
  return `${counted(rows.length, 'record')} of files held to the log`;
};
