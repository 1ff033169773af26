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

/** For each node, the least node of its connected piece. */
function piecesOf({ leftCount, capacities, edges: { starts, targets } }: Graph): Int32Array {
  const parents = sequence(capacities.length);
  const rootOf = (node: number): number => {
    let at = node;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let left = 0; left < leftCount; left++) {
    for (let edge = starts[left], root = left; edge < starts[left + 1]; edge++) {
      const other = rootOf(targets[edge]);
      if (other !== root) root = parents[Math.max(root, other)] = Math.min(root, other);
    }
  }
  return parents.map((_, node) => rootOf(node));
}

function assignmentOf(all: readonly Links[], nodeCount: number): Assignment {
  const [lefts, rights, counts] = [new IntList(), new IntList(), new IntList()];
  for (const links of all) {
    for (let target = 0; target < nodeCount; target++) {
      links.sort(target);
      for (let at = links.starts[target]; at < links.ends[target]; at++) {
        const edge = links.edges[at];
        lefts.push(Math.min(target, links.sources[edge]));
        rights.push(Math.max(target, links.sources[edge]));
        counts.push(links.counts[edge]);
      }
    }
  }
  // The links of each left node are in the order of their right nodes already, and the sort is stable.
  const order = sortRows([{ ranks: lefts.view(), count: nodeCount }], lefts.length);
  const inOrder = (list: IntList): Int32Array => gathered(list.view(), order);
  return { lefts: inOrder(lefts), rights: inOrder(rights), counts: inOrder(counts) };
}

/** The most pairs in all, then those of least cost, then those with fewest demerits. */
export function bestAssignment(graph: Graph, work: Work): Assignment {
  const { leftCount, capacities, turns, edges } = graph;
  const nodeCount = capacities.length;
  const pieces = piecesOf(graph);
  const leftSurplus = new Int32Array(nodeCount);
  for (let node = 0; node < nodeCount; node++)
    leftSurplus[pieces[node]] += node < leftCount ? capacities[node] : -capacities[node];
  // Searching from the smaller side nearly always ends at a free row close by.
  const isFromRight = new Uint8Array(nodeCount);
  const sources = new IntList();
  for (let node = 0; node < nodeCount; node++) {
    isFromRight[node] = Number(leftSurplus[pieces[node]] > 0);
    if (isFromRight[node] === Number(node >= leftCount) && pieces[node] < leftCount) sources.push(node);
  }
  const solvers = [
    new PairSolver(edges, capacities, (node) => node < leftCount, work),
    new PairSolver(reversedEdges(edges, isFromRight), capacities, (node) => node >= leftCount, work),
  ];
  const inTurn = sortRows([{ ranks: turns, count: nodeCount }], sources.view());
  const { order, startsGroup } = sortGroups([{ ranks: pieces, count: nodeCount }], inTurn);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && startsGroup[end] === 0) end++;
    solvers[isFromRight[order[start]]].solve(order.subarray(start, end));
  }
  return assignmentOf(
    solvers.map(({ links }) => links),
    nodeCount,
  );
}
