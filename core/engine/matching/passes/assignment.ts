import { gathered, IntList, sequence } from '../../../base/tables/arrays.ts';
import { sortGroups, sortRows } from '../../../base/tables/sort.ts';
import { reversedEdges, type Edges } from './pair-edges.ts';
import type { Links } from './pair-links.ts';
import { PairSolver } from './pair-solver.ts';
import type { Work } from './pair-work.ts';

/** Classes of rows as nodes, the left ones first, and an edge from left to right for each two that may pair. */
export interface Graph {
  leftCount: number;
  /** Rows in each node. */
  capacities: Int32Array;
  /** Nodes are served in the order of these, which settles ties. */
  turns: Int32Array;
  edges: Edges;
}

/** How many pairs to make between which nodes, in the order of the left ones and then the right. */
export interface Assignment {
  lefts: Int32Array;
  rights: Int32Array;
  counts: Int32Array;
}

function rootOf(parents: Int32Array, node: number): number {
  let at = node;
  while (parents[at] !== at) at = parents[at] = parents[parents[at]];
  return at;
}

function joinPieces({ starts, targets }: Edges, parents: Int32Array): void {
  for (let left = 0; left < starts.length - 1; left++) {
    for (let edge = starts[left], root = left; edge < starts[left + 1]; edge++) {
      const other = rootOf(parents, targets[edge]);
      if (other !== root) root = parents[Math.max(root, other)] = Math.min(root, other);
    }
  }
}

/** The graph's connected pieces. Each is known by its least node. */
interface Pieces {
  pieceOf: Int32Array;
  /** By piece: how many nodes it has, counting no further than three, and how many more rows on the left than the right. */
  sizes: Uint8Array;
  leftSurplus: Int32Array;
}

function piecesOf({ leftCount, capacities, edges }: Graph): Pieces {
  const pieceOf = sequence(capacities.length);
  joinPieces(edges, pieceOf);
  const sizes = new Uint8Array(capacities.length);
  const leftSurplus = new Int32Array(capacities.length);
  for (let node = 0; node < pieceOf.length; node++) {
    // A parent is a lesser node, and so points at its root by now.
    const piece = (pieceOf[node] = pieceOf[pieceOf[node]]);
    sizes[piece] = Math.min(3, sizes[piece] + 1);
    leftSurplus[piece] += node < leftCount ? capacities[node] : -capacities[node];
  }
  return { pieceOf, sizes, leftSurplus };
}

/** Searching from the smaller side nearly always ends at a free row close by. A piece of one edge needs no search. */
function searchesOf(
  { pieceOf, sizes, leftSurplus }: Pieces,
  leftCount: number,
): { isFromRight: Uint8Array; sources: Int32Array } {
  const isFromRight = new Uint8Array(pieceOf.length);
  const sources = new IntList();
  for (let node = 0; node < pieceOf.length; node++) {
    if (sizes[pieceOf[node]] <= 2) continue;
    isFromRight[node] = Number(leftSurplus[pieceOf[node]] > 0);
    if (isFromRight[node] === Number(node >= leftCount)) sources.push(node);
  }
  return { isFromRight, sources: sources.view() };
}

type Listed = Record<keyof Assignment, IntList>;

function listLoneEdges(
  { leftCount, capacities, edges }: Graph,
  { sizes }: Pieces,
  { lefts, rights, counts }: Listed,
): void {
  for (let left = 0; left < leftCount; left++) {
    if (sizes[left] !== 2) continue;
    const right = edges.targets[edges.starts[left]];
    lefts.push(left);
    rights.push(right);
    counts.push(Math.min(capacities[left], capacities[right]));
  }
}

function listLinks(links: Links, { lefts, rights, counts }: Listed): void {
  for (let target = 0; target < links.starts.length; target++) {
    links.sort(target);
    for (let at = links.starts[target]; at < links.ends[target]; at++) {
      const edge = links.edges[at];
      lefts.push(Math.min(target, links.sources[edge]));
      rights.push(Math.max(target, links.sources[edge]));
      counts.push(links.counts[edge]);
    }
  }
}

/** The most pairs in all, then those of least cost, then those with fewest demerits. */
export function bestAssignment(graph: Graph, work: Work): Assignment {
  const { leftCount, capacities, turns, edges } = graph;
  const count = capacities.length;
  const pieces = piecesOf(graph);
  const { isFromRight, sources } = searchesOf(pieces, leftCount);
  const solvers = [
    new PairSolver(edges, capacities, (node) => node < leftCount, work),
    new PairSolver(reversedEdges(edges, isFromRight), capacities, (node) => node >= leftCount, work),
  ];
  const { order, startsGroup } = sortGroups(
    [{ ranks: pieces.pieceOf, count }],
    sortRows([{ ranks: turns, count }], sources),
  );
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && startsGroup[end] === 0) end++;
    solvers[isFromRight[order[start]]].solve(order, start, end);
  }
  const listed = { lefts: new IntList(leftCount), rights: new IntList(leftCount), counts: new IntList(leftCount) };
  listLoneEdges(graph, pieces, listed);
  for (const { links } of solvers) listLinks(links, listed);
  // The links of each left node are in the order of their right nodes already, and the sort is stable.
  const byLeft = sortRows([{ ranks: listed.lefts.view(), count }], listed.lefts.length);
  const inOrder = (list: IntList): Int32Array => gathered(list.view(), byLeft);
  return { lefts: inOrder(listed.lefts), rights: inOrder(listed.rights), counts: inOrder(listed.counts) };
}
