import { fileName } from '../../parts/files.ts';
import type { Choices, ReadyFile, RunDraft } from './draft.ts';
import { keptFiles } from './start-run.ts';

/** What is allowed, but hardly ever meant. `files` have the sources that they will be run as. */
export function cautionsOf(
  draft: RunDraft,
  files: readonly ReadyFile[],
  choices: Choices | undefined,
  isWhatIf: boolean,
): string[] {
  const given = files.map(({ path, source, placement }) => ({ ...placement, name: fileName(path), source }));
  const all = [...keptFiles(draft, choices), ...given];
  const sheetOf = (one: (typeof all)[number]): string | undefined => ('member' in one ? one.member : undefined);
  const twins = all.flatMap((one, place) => {
    const isTwin = (other: typeof one): boolean =>
      other.sha256 === one.sha256 &&
      other.source !== one.source &&
      (sheetOf(other) ?? sheetOf(one)) === (sheetOf(one) ?? sheetOf(other));
    const twin = one.sha256 && all.slice(0, place).find(isTwin);
    return twin ? `${twin.name} and ${one.name} are the same file, so it would be checked against itself.` : [];
  });
  const replaced = !isWhatIf && (!draft.add || draft.drop.length > 0) ? choices?.earlier : undefined;
  const empties = given
    .filter(({ isEmpty }) => isEmpty)
    .map(
      ({ name }) =>
        `${name} has a header and no rows.${replaced ? ` With it, this run replaces run ${replaced.run}.` : ''}`,
    );
  return [...twins, ...empties];
}
