import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** The folders of `core/`, from the lowest. Each may import only those before it. */
const LAYERS = ['base', 'store', 'read', 'present', 'engine', 'prices', 'recon', 'ledger', 'desk', 'app'];

/** For each source file, the project's files that it imports, types included. */
export type Imports = ReadonlyMap<string, readonly string[]>;

export function importsUnder(root: string): Imports {
  const files = globSync('{core,renderer}/**/*.{ts,tsx}', { cwd: root }).map((file) => file.replaceAll('\\', '/'));
  const importsOf = (file: string): string[] =>
    [...readFileSync(posix.join(root, file), 'utf8').matchAll(/(?:from |import[ (])'(\.[^']+\.tsx?)'/g)].map(
      ([, path]) => posix.join(posix.dirname(file), path),
    );
  return new Map(files.sort().map((file) => [file, importsOf(file)]));
}

function layerFault(from: string[], to: string[]): string | undefined {
  if (from[0] === 'renderer' && from[1] === 'screens' && to[1] === 'screens' && from[2] !== to[2])
    return 'a screen imports another; what they share belongs in renderer/parts';
  if (from[0] !== 'core' || to[0] !== 'core') return undefined;
  if (LAYERS.indexOf(to[1]) > LAYERS.indexOf(from[1])) return `${from[1]} is below ${to[1]}`;
  return from[1] === 'ledger' && to[1] === 'recon' ? 'the ledger does not know reconciliations' : undefined;
}

/** Neighbours in one folder, be they files or folders, with an import that ties each to another. */
type Ties = Map<string, Map<string, string>>;

function circlesIn(ties: Ties): string[] {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (name: string, trail: readonly string[]): void => {
    if (trail.includes(name)) {
      const circle = [...trail.slice(trail.indexOf(name)), name];
      const steps = circle.slice(1).map((next, place) => `\n  ${ties.get(circle[place])?.get(next)}`);
      circles.push(`These import one another in a circle:${steps.join('')}`);
    } else if (!done.has(name)) {
      for (const next of ties.get(name)?.keys() ?? []) visit(next, [...trail, name]);
      done.add(name);
    }
  };
  for (const name of ties.keys()) visit(name, []);
  return circles;
}

/** Every import that points up a layer, across screens, or round a circle of files or of folders. */
export function faultsIn(imports: Imports): string[] {
  const faults: string[] = [];
  const ties: Ties = new Map();
  for (const [file, targets] of imports) {
    const from = file.split('/');
    if (from[0] === 'core' && !LAYERS.includes(from[1])) faults.push(`${file} is in no layer.`);
    for (const target of targets) {
      const to = target.split('/');
      const fault = layerFault(from, to);
      if (fault) faults.push(`${file} imports ${target}, but ${fault}.`);
      const depth = from.findIndex((name, place) => name !== to[place]) + 1;
      const [ours, theirs] = [from, to].map((names) => names.slice(0, depth).join('/'));
      if (!fault) ties.set(ours, (ties.get(ours) ?? new Map()).set(theirs, `${file} imports ${target}`));
    }
  }
  return [...faults, ...circlesIn(ties)];
}
