import type { Loaded } from '../../read/fields/load.ts';
import type { Typed } from '../../read/fields/type-table.ts';
import { counted, quoted } from '../../base/problem.ts';
import { partsOf, type Sending, type Part } from './sendings.ts';
import { likenessOf, sharing } from './same-rows.ts';

/** A batch, and the first that is like it. */
type Copy = [later: Sending, first: Sending];

const copiesIn = (groups: readonly Sending[][]): Copy[] =>
  groups.flatMap(([first, ...rest]) => rest.map((later): Copy => [later, first]));

function without(copies: readonly Copy[], settled: readonly Copy[]): Copy[] {
  const batches = new Set(settled.map(([later]) => later));
  return copies.filter(([later]) => !batches.has(later));
}

/** One warning for each two files, however many statements they share. */
function statementWarnings(copies: readonly Copy[], ending: string): string[] {
  const byFiles = Map.groupBy(copies, ([later, first]) => `${later.part.start} ${first.part.start}`);
  return Array.from(byFiles.values(), (own) => {
    const [[later, first]] = own;
    const more = own.length > 1 ? ` and ${counted(own.length - 1, 'other')}` : '';
    return `${first.part.name} and ${later.part.name} both have the statement ${quoted(later.statement)}${more}, ${ending}.`;
  });
}

const bytesKey = ({ part }: Sending): string => {
  const [{ sha256, member }] = part.typed.table.origins;
  return `${sha256} ${member}`;
};

/** Marks the rows of each file, or whole statement, that an earlier file of the source has too. */
export async function withRepeats({ table, warnings, files }: Loaded): Promise<Typed> {
  if (table.origins.length < 2) return { table, warnings };
  const wholes = partsOf(files)
    .filter(({ typed }) => typed.table.rowCount > 0)
    .map((part) => part.whole());
  const rest = (copies: readonly Copy[]): Sending[] => {
    const repeated = new Set<Part>(copies.map(([later]) => later.part));
    return wholes.filter(({ part }) => !repeated.has(part));
  };

  const sameBytes = copiesIn(sharing(wholes, bytesKey));
  const ofFiles = await likenessOf(table, rest(sameBytes));
  const sameFiles = [...sameBytes, ...copiesIn(ofFiles.inAll)];
  const others = rest(sameFiles);
  const statements = others.length < 2 ? [] : await Promise.all(others.map(({ part }) => part.statements()));
  const sharedIds = sharing(statements.flat(), ({ statement }) => statement);
  const sameStatements = copiesIn((await likenessOf(table, sharedIds.flat())).inAll);

  const copies = [...sameFiles, ...sameStatements];
  const repeats = copies.length > 0 ? new Uint8Array(table.rowCount) : undefined;
  for (const [{ part, rows }] of copies) for (const row of rows) if (repeats) repeats[part.start + row] = 1;
  return {
    table: repeats ? { ...table, repeats } : table,
    warnings: [
      ...warnings,
      ...sameFiles.map(
        ([later, first]) => `${later.part.name} repeats ${first.part.name}, so its rows are duplicates and count once.`,
      ),
      ...without(copiesIn(ofFiles.inFields), sameFiles).map(
        ([later, first]) =>
          `${later.part.name} and ${first.part.name} differ only in columns that the model leaves out, so both count. Leave one out if it is a copy.`,
      ),
      ...statementWarnings(sameStatements, 'with the same rows, so those count once'),
      ...statementWarnings(
        without(copiesIn(sharedIds), sameStatements),
        'but with different rows, so both count. Leave one out if the other replaces it',
      ),
    ],
  };
}
