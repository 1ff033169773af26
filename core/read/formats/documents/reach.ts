import { headerKey } from '../../rows/header.ts';
import type { Need } from '../../rows/raw-table.ts';
import type { ElementSet, Tree, Values } from './tree.ts';

/** How a record gets to some values: up through its ancestors, then down through children that do not repeat. */
export interface Reach {
  values: Values;
  up: number;
  down: ElementSet[];
  /** The less, the better its claim to a name. */
  distance: number;
}

const A_STEP_UP = 1000;
/** `<trade id>` answers to `trade_id`, but only if nothing is called so outright. */
const A_JOINED_NAME = 1_000_000;

/** An element that repeats in one place is taken to be a list in all, even where it stands alone. */
export function markLists({ shapes }: Tree): void {
  const listed = new Set(shapes.filter(({ repeats }) => repeats).map(({ name }) => name));
  for (const shape of shapes) shape.repeats = listed.has(shape.name);
}

export function reachOf(record: ElementSet, values: Values): Reach | undefined {
  const down: ElementSet[] = [];
  let up = 0;
  let own: ElementSet | undefined = record;
  let other: ElementSet | undefined = values.shape;
  while (own && other && own !== other) {
    if (own.path.length > other.path.length) {
      own = own.parent;
      up++;
    } else {
      if (other.repeats || other.name === record.name) return undefined;
      down.unshift(other);
      other = other.parent;
    }
  }
  return { values, up, down, distance: up * A_STEP_UP + Math.max(1, values.path.length - (own?.path.length ?? 0)) };
}

export const pathKey = (path: string): string => headerKey(path).replace(/[./@]/g, '');

export interface Named {
  values: Values;
  /** The end of its path that the need names. */
  name: string;
  isJoined: boolean;
}

/** The values that answer to a need: by name, or by the end of their path, as `Instrmt/Sym` or `price.usd`. */
export function valuesNamed(tree: Tree, need: Pick<Need, 'headers'>): Named[] {
  const wanted = new Map(need.headers.map((header) => [pathKey(header), /[./]/.test(header)]));
  const longest = Math.max(0, ...wanted.keys().map((key) => key.length));
  return tree.values.flatMap((values) => {
    let key = '';
    for (let count = 1; count <= values.path.length && key.length < longest; count++) {
      key = pathKey(values.path[values.path.length - count]) + key;
      const isPath = key === '' ? undefined : wanted.get(key);
      if (isPath !== undefined)
        return { values, name: values.path.slice(-count).join('/'), isJoined: count > 1 && !isPath };
    }
    return [];
  });
}

/** Where a record finds a need's value. */
export interface Claim {
  name: string;
  /** Tried in order: the nearest, then any ancestor that has the value for a record that lacks it. */
  sources: Reach[];
  /** The paths that are equally near, if there are several. */
  rivals: string[];
}

const pathOf = ({ values }: Reach): string => values.path.join('/');

export function claimOf(record: ElementSet, named: readonly Named[]): Claim | undefined {
  const reaches = named
    .flatMap(({ values, name, isJoined }) => {
      const reach = reachOf(record, values);
      return reach ? { ...reach, name, isJoined, distance: reach.distance + (isJoined ? A_JOINED_NAME : 0) } : [];
    })
    .sort((a, b) => a.distance - b.distance);
  const [nearest] = reaches;
  if (!nearest) return undefined;
  const paths = new Set(reaches.filter(({ distance }) => distance === nearest.distance).map(pathOf));
  const sources = reaches.filter(
    (reach) =>
      reach.distance === nearest.distance || (reach.up > nearest.up && reach.down.length === 0 && !reach.isJoined),
  );
  return { name: nearest.name, sources, rivals: paths.size > 1 ? [...paths] : [] };
}

/** Every value that a record can reach, each under the shortest end of its path that finds it again. */
export function everyClaim(tree: Tree, record: ElementSet): Claim[] {
  const reaches = tree.values.flatMap((values) => reachOf(record, values) ?? []).sort((a, b) => b.up - a.up);
  const byPath = [...Map.groupBy(reaches, pathOf).values()];
  const byLeaf = Map.groupBy(byPath, ([{ values }]) => pathKey(values.path.at(-1) ?? ''));
  return byPath.map((sources) => {
    const [{ values, distance }] = sources;
    const ending = (path: string[], count: number): string => path.slice(-count).join('/');
    const nearer = (byLeaf.get(pathKey(ending(values.path, 1))) ?? []).filter(
      (others) => others !== sources && others[0].distance <= distance,
    );
    let count = 1;
    const isTaken = ([other]: Reach[]): boolean => ending(other.values.path, count) === ending(values.path, count);
    while (count < values.path.length && nearer.some(isTaken)) count++;
    return { name: ending(values.path, count), sources, rivals: [] };
  });
}
