import { LIMITS } from '../../../base/limits.ts';
import { gathered, indexesWhere, joined } from '../../../base/tables/arrays.ts';
import type { Ranks } from '../../../base/tables/sort.ts';
import type { Neighbours } from '../neighbours.ts';
import type { Range } from '../ranges.ts';
import { tooManyCandidates, type Work } from './pair-work.ts';

/** A node's edges are those from `starts[node]` up to `starts[node + 1]`, in the order of their targets. */
export interface Edges {
  starts: Int32Array;
  targets: Int32Array;
  costs: Int32Array;
  /** 0 or 1. These count only between assignments of equal cost. */
  demerits: Uint8Array;
}

/** Room that is never written to takes no memory. */
const edgesFor = (starts: Int32Array, room: number): Edges => ({
  starts,
  targets: new Int32Array(room),
  costs: new Int32Array(room),
  demerits: new Uint8Array(room),
});

/** It has many divisors, so that most shares are whole multiples of one over it and equal distances stay equal. */
const FINEST_STEP = 55_440_000;

/** Distances are whole multiples of one over this: exactly so where the allowed gaps have a small common multiple. */
function stepsPerWidth(ranges: readonly Range[]): number {
  const product = ranges.reduce((so, { width = NaN }) => (Number.isInteger(width) ? so * (width || 1) : NaN), 1);
  return Math.min(product <= FINEST_STEP ? product : FINEST_STEP, Math.floor((2 ** 31 - 1) / (ranges.length || 1)));
}

/** An edge from each master to each matcher row that it may pair with. Those are numbered after the masters, by place. */
export function candidateEdges(neighbours: Neighbours, compared: Ranks | undefined, work: Work): Edges {
  const { masters, sorted, ranges, total } = neighbours;
  work.add(total);
  const edges = edgesFor(new Int32Array(masters.length + 1), Math.min(total, LIMITS.candidatePairs));
  const { starts, targets, costs, demerits } = edges;
  const steps = stepsPerWidth(ranges);
  const distances = new Float64Array(sorted.length);
  for (let index = 0, count = 0; index < masters.length; starts[++index] = count) {
    neighbours.measure(index, distances);
    for (let place = neighbours.starts[index], end = neighbours.ends[index]; place < end; place++) {
      if (distances[place] === Infinity) continue;
      if (count === targets.length) tooManyCandidates();
      if (compared && compared.ranks[masters[index]] !== compared.ranks[sorted[place]]) demerits[count] = 1;
      targets[count] = masters.length + place;
      costs[count++] = Math.round(distances[place] * steps);
    }
  }
  return edges;
}

/** Leaves out the nodes that have no edge, which may be most. Gives those that are kept; the targets follow on from them. */
export function withoutLoneNodes(edges: Edges): [edges: Edges, kept: Int32Array] {
  const { starts, targets } = edges;
  const nodes = starts.length - 1;
  const kept = indexesWhere(nodes, (node) => starts[node] < starts[node + 1]);
  for (let edge = 0; kept.length < nodes && edge < starts[nodes]; edge++) targets[edge] -= nodes - kept.length;
  return [{ ...edges, starts: joined([gathered(starts, kept), starts.subarray(nodes)]) }, kept];
}

/** The edges of the nodes that are marked 1, turned round. */
export function reversedEdges({ starts, targets, costs, demerits }: Edges, marks: Uint8Array): Edges {
  const nodes = starts.length - 1;
  const ends = new Int32Array(marks.length + 1);
  for (let node = 0; node < nodes; node++)
    for (let edge = starts[node]; marks[node] === 1 && edge < starts[node + 1]; edge++) ends[targets[edge]]++;
  for (let node = 1; node < ends.length; node++) ends[node] += ends[node - 1];
  const reversed = edgesFor(ends, ends[marks.length]);
  for (let node = nodes - 1; node >= 0; node--) {
    for (let edge = starts[node]; marks[node] === 1 && edge < starts[node + 1]; edge++) {
      const at = --ends[targets[edge]];
      reversed.targets[at] = node;
      reversed.costs[at] = costs[edge];
      if (demerits[edge] === 1) reversed.demerits[at] = 1;
    }
  }
  return reversed;
}
