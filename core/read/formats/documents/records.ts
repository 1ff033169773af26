import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { ADVICE, counted, quoted, refuse } from '../../../base/problem.ts';
import { everyColumn, HeaderSearch, twoColumns } from '../../rows/header.ts';
import type { Header, Need, ReadRequest } from '../../rows/raw-table.ts';
import { claimOf, everyClaim, pathKey, reachOf, valuesNamed, type Claim } from './reach.ts';
import type { ElementSet, Tree } from './tree.ts';

/** Elements that are rows, and where they find each cell. */
export interface Records {
  shape: ElementSet;
  claims: (Claim | undefined)[];
}

export interface Choice {
  header: Header;
  records: Records[];
  warnings: string[];
}

interface Candidate extends Records {
  found: number;
  /** Needs that it holds itself, not through an ancestor. */
  own: number;
  ownRequired: number;
}

const shown = (shapes: readonly ElementSet[]): string =>
  shapes
    .slice(0, 5)
    .map(({ path }) => quoted(path.slice(-3).join('/')))
    .join(', ') + (shapes.length > 5 ? ', ...' : '');

const isWithin = (inner: ElementSet | undefined, outer: ElementSet): boolean =>
  inner !== undefined && (inner === outer || isWithin(inner.parent, outer));

/** The shapes whose path ends as `records` says. `*` stands for any name, and `|` separates paths. */
export function shapesAt({ shapes }: Tree, records: string): ElementSet[] {
  const paths = records.split('|').map((path) =>
    path
      .replace(/^\s*\$|\[\*?\]/g, '')
      .split(path.includes('/') ? '/' : '.')
      .map((name) => pathKey(name.replace(/^.*:/, '')))
      .filter((name) => name !== ''),
  );
  const fits = ({ path }: ElementSet, wanted: string[]): boolean =>
    wanted.length > 0 &&
    wanted.length <= path.length &&
    path.slice(-wanted.length).every((name, index) => wanted[index] === '*' || wanted[index] === pathKey(name));
  return shapes.filter((shape) => paths.some((wanted) => fits(shape, wanted)));
}

function namedShapes(tree: Tree, records: string, file: string): ElementSet[] {
  const found = shapesAt(tree, records);
  if (found.length > 0) return found;
  const { shapes } = tree;
  const lists = shapes.filter(({ repeats }) => repeats);
  refuse({
    code: 'import.records',
    file,
    cause: `There is no element ${quoted(records)}. The file has ${shown(lists.length > 0 ? lists : shapes)}.`,
    remedy: 'Correct the path to the records.',
  });
}

function candidatesFor(tree: Tree, shapes: readonly ElementSet[], needs: readonly Need[]): Candidate[] {
  const named = needs.map((need) => valuesNamed(tree, need));
  if (needs.some(({ required }, index) => required && named[index].length === 0)) return [];
  return shapes.flatMap((shape) => {
    const claims = named.map((values) => claimOf(shape, values));
    if (needs.some(({ required }, index) => required && !claims[index])) return [];
    const owned = claims.map((claim) => claim?.sources[0].up === 0);
    const own = owned.filter(Boolean).length;
    // An element that has most fields twice is no record: it holds two.
    if (own === 0 || claims.filter((claim) => claim?.rivals.length).length * 2 > own + 1) return [];
    const ownRequired = needs.filter(({ required }, index) => required && owned[index]).length;
    return { shape, claims, found: claims.filter(Boolean).length, own, ownRequired };
  });
}

const byMerit = (a: Candidate, b: Candidate): number =>
  b.found - a.found ||
  b.own - a.own ||
  b.shape.parents.length - a.shape.parents.length ||
  b.shape.path.length - a.shape.path.length;

/** The best candidate, and its namesakes elsewhere. Any other that could be records is never passed over in silence. */
function settle(candidates: Candidate[], isNamed: boolean, file: string, warnings: string[]): Records[] {
  const [best, ...rest] = candidates.sort(byMerit);
  const taken = [best];
  const isApart = ({ shape }: Candidate): boolean =>
    taken.every((other) => !isWithin(shape, other.shape) && !isWithin(other.shape, shape));
  for (const other of rest) if ((isNamed || other.shape.name === best.shape.name) && isApart(other)) taken.push(other);
  if (isNamed) return taken;

  const shapes = taken.map(({ shape }) => shape);
  const rivals = rest.filter((other) => other.ownRequired >= Math.max(1, best.ownRequired) && isApart(other));
  if (rivals.length > 0) {
    refuse({
      code: 'import.records',
      file,
      cause: `The needed fields are in elements of several kinds: ${shown([...shapes, ...rivals.map(({ shape }) => shape)])}.`,
      remedy: 'Say which are the records with "records" in the model\'s source. Join several paths with |.',
    });
  }
  if (taken.length > 1)
    warnings.push(`records were read from several places: ${shown(shapes)}. Choose with "records".`);
  const inner = rest.filter(
    ({ shape, ownRequired }) =>
      shape.repeats && !shapes.includes(shape) && isWithin(shape, best.shape) && ownRequired * 2 > best.ownRequired,
  );
  if (inner.length > 0) {
    warnings.push(
      `${shown(shapes)} was read, and not ${shown(inner.map(({ shape }) => shape))} inside it. Choose with "records".`,
    );
  }
  return taken;
}

/** With no columns named, the records are the elements that hold the most values. */
function fullest(tree: Tree, shapes: readonly ElementSet[]): ElementSet {
  const scores = new Map<ElementSet, number>();
  for (const { shape, owners } of tree.values) {
    for (let holder: ElementSet | undefined = shape; holder; holder = holder.repeats ? undefined : holder.parent) {
      scores.set(holder, (scores.get(holder) ?? 0) + owners.length);
    }
  }
  // A list of a few fields each is the table, even under a long heading.
  const isTable = (shape: ElementSet): number =>
    Number(shape.repeats && (scores.get(shape) ?? 0) > shape.parents.length);
  return shapes.toSorted((a, b) => isTable(b) - isTable(a) || (scores.get(b) ?? 0) - (scores.get(a) ?? 0))[0];
}

export function chooseEverything(tree: Tree, shapes: readonly ElementSet[], isNamed: boolean, file: string): Choice {
  const best = fullest(tree, shapes);
  const taken = shapes.filter(
    (shape) =>
      shape === best || ((isNamed || shape.name === best.name) && !isWithin(shape, best) && !isWithin(best, shape)),
  );
  const claims = taken.map((shape) => new Map(everyClaim(tree, shape).map((claim) => [claim.name, claim])));
  const cells = [...new Set(claims.flatMap((named) => [...named.keys()]))];
  if (cells.length > LIMITS.columns) pastLimit('columns', file);
  const missed = new Set(
    tree.values.filter((values) => !taken.some((shape) => reachOf(shape, values))).map(({ shape }) => shape),
  );
  return {
    header: everyColumn({ cells, line: 1 }, file),
    records: taken.map((shape, index) => ({ shape, claims: cells.map((name) => claims[index].get(name)) })),
    warnings:
      missed.size === 0
        ? []
        : [`there is a row for each ${quoted(best.name)}, which leaves out ${shown([...missed])}. ${ADVICE.records}`],
  };
}

/** An ancestor that holds needed fields but no record gives no row, and that must not go unsaid. */
export function childlessWarnings(records: readonly Records[]): string[] {
  if (records.length > 1) return [];
  const [{ shape, claims }] = records;
  const level = Math.min(...claims.map((claim) => claim?.sources[0].up || Infinity));
  let holders = shape.parents.view();
  let ancestor = shape.parent;
  for (let up = 1; ancestor && up < level; up++, ancestor = ancestor.parent) {
    const { items } = ancestor.parents;
    holders = holders.map((index) => items[index]);
  }
  const held = holders.filter((index, at) => index !== holders[at - 1]).length;
  if (!ancestor || held === ancestor.parents.length) return [];
  return [
    `${counted(ancestor.parents.length - held, `${quoted(ancestor.name)} holds`, `${quoted(ancestor.name)} hold`)} no ${quoted(shape.name)}, and gave no row.`,
  ];
}

function headerOf(records: readonly Records[], needs: Need[], layout: number): Header {
  const names = needs.map((_, index) => records.find(({ claims }) => claims[index])?.claims[index]?.name);
  const positions = names.map((name, index) => (name === undefined ? -1 : index));
  return {
    cells: names.map((name) => name ?? ''),
    line: 1,
    length: names.length,
    layout,
    needs,
    positions,
    titles: [],
  };
}

/** Finds the elements that hold the needed fields, as their own or their ancestors'. */
export function chooseRecords(tree: Tree, { layouts, records: path }: ReadRequest, file: string): Choice {
  const isNamed = path !== undefined;
  const shapes = isNamed ? namedShapes(tree, path, file) : tree.shapes;
  if (layouts.length === 0) return chooseEverything(tree, shapes, isNamed, file);
  for (const [layout, needs] of layouts.entries()) {
    const candidates = candidatesFor(tree, shapes, needs);
    if (candidates.length === 0) continue;
    const warnings: string[] = [];
    const records = settle(candidates, isNamed, file, warnings);
    for (const { claims } of records) {
      const twice = claims.findIndex((claim) => claim?.rivals.length);
      if (twice >= 0) refuse(twoColumns(file, undefined, claims[twice]?.rivals ?? [], needs[twice]));
    }
    return {
      header: headerOf(records, needs, layout),
      records,
      warnings: [...warnings, ...childlessWarnings(records)],
    };
  }
  const search = new HeaderSearch(layouts, file);
  const cells = everyClaim(tree, fullest(tree, shapes)).map(({ sources }) => sources[0].values.path.at(-1) ?? '');
  if (!search.offer({ cells, line: 1 })) refuse({ ...search.failure(), line: undefined });
  refuse({
    code: 'import.records',
    file,
    cause: 'No one kind of element holds the needed fields.',
    remedy: 'Say which are the records with "records" in the model\'s source.',
  });
}
