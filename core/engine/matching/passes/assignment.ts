import { sequence } from '../../../base/tables/arrays.ts';
import { sortGroups } from '../../../base/tables/sort.ts';
import { Heap } from './heap.ts';

/** Classes of rows as nodes, the left ones first, and an edge for each two that may pair. */
export interface Graph {
  leftCount: number;
  /** Rows in each node. */
  capacities: Int32Array;
  lefts: Int32Array;
  rights: Int32Array;
  costs: Int32Array;
  /** 0 or 1. These count only between assignments of equal cost. */
  demerits: Int32Array;
}

/** For each node, the least node of its connected piece. */
function piecesOf({ capacities, lefts, rights }: Graph): Int32Array {
  const parents = sequence(capacities.length);
  const rootOf = (node: number): number => {
    let at = node;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let edge = 0; edge < lefts.length; edge++) {
    const a = rootOf(lefts[edge]);
    const b = rootOf(rights[edge]);
    parents[Math.max(a, b)] = Math.min(a, b);
  }
  return parents.map((_, node) => rootOf(node));
}

/** Each node's edges are `edges` from `starts[node]` up to `starts[node + 1]`. */
function adjacencyOf({ capacities, lefts, rights }: Graph): { starts: Int32Array; edges: Int32Array } {
  const starts = new Int32Array(capacities.length + 1);
  for (const ends of [lefts, rights]) for (let edge = 0; edge < ends.length; edge++) starts[ends[edge]]++;
  for (let node = 1; node < starts.length; node++) starts[node] += starts[node - 1];
  const edges = new Int32Array(2 * lefts.length);
  for (const ends of [lefts, rights])
    for (let edge = ends.length - 1; edge >= 0; edge--) edges[--starts[ends[edge]]] = edge;
  return { starts, edges };
}

/**
 * Minimum-cost flow by shortest augmenting paths, one source at a time, with potentials that keep costs non-negative.
 * A source's row may also go unpaired, at a price above any path's, so that more pairs always beat less distance.
 */
class Solver {
  readonly flows: Int32Array;
  readonly #graph: Graph;
  readonly #starts: Int32Array;
  readonly #edges: Int32Array;
  readonly #room: Int32Array;
  readonly #potentials: Float64Array;
  readonly #distances: Float64Array;
  readonly #via: Int32Array;
  readonly #heap = new Heap();
  readonly #reached: number[] = [];
  #sourcesAreLeft = true;
  /** A unit of cost outweighs all of a piece's demerits. */
  #weight = 1;
  #unpairedPrice = 0;

  constructor(graph: Graph) {
    this.#graph = graph;
    ({ starts: this.#starts, edges: this.#edges } = adjacencyOf(graph));
    this.flows = new Int32Array(graph.lefts.length);
    this.#room = graph.capacities.slice();
    this.#potentials = new Float64Array(graph.capacities.length);
    this.#distances = new Float64Array(graph.capacities.length).fill(Infinity);
    this.#via = new Int32Array(graph.capacities.length);
  }

  /** `nodes` are one connected piece, in rising order. */
  solve(nodes: Int32Array): void {
    const { leftCount, capacities, costs, demerits } = this.#graph;
    let [leftRows, rightRows, leftNodes, mostCost, anyDemerit] = [0, 0, 0, 0, 0];
    for (const node of nodes) {
      if (node >= leftCount) {
        rightRows += capacities[node];
        continue;
      }
      leftRows += capacities[node];
      leftNodes++;
      for (let at = this.#starts[node]; at < this.#starts[node + 1]; at++) {
        mostCost = Math.max(mostCost, costs[this.#edges[at]]);
        anyDemerit |= demerits[this.#edges[at]];
      }
    }
    // Searching from the smaller side nearly always ends at a free row close by.
    this.#sourcesAreLeft = leftRows <= rightRows;
    const sources = this.#sourcesAreLeft ? nodes.subarray(0, leftNodes) : nodes.subarray(leftNodes);
    this.#weight = anyDemerit ? Math.min(leftRows, rightRows) + 1 : 1;
    this.#unpairedPrice = (mostCost * this.#weight + 1) * (sources.length + 1);
    // Taken in sorted order, each source of a long chain could shift all before it. Coarse strides first avoid that.
    const coarsest = sources.length > 64 ? 2 ** Math.ceil(Math.log2(sources.length)) : 1;
    for (let stride = coarsest; stride >= 1; stride /= 2) {
      for (let at = 0; at < sources.length; at += stride) {
        while (this.#room[sources[at]] > 0) this.#augment(sources[at], this.#search(sources[at]));
      }
    }
  }

  #isSource(node: number): boolean {
    return node < this.#graph.leftCount === this.#sourcesAreLeft;
  }

  #across(edge: number, node: number): number {
    return this.#graph.lefts[edge] + this.#graph.rights[edge] - node;
  }

  /** The end of the cheapest path from a source: a node of the other side with room, or a source that gives up a row. */
  #search(source: number): number {
    const { costs, demerits } = this.#graph;
    const [distances, potentials, heap, reached] = [this.#distances, this.#potentials, this.#heap, this.#reached];
    let [best, end] = [this.#unpairedPrice + potentials[source], source];
    heap.clear();
    heap.push(source, (distances[source] = 0));
    reached.push(source);
    for (let distance = heap.least; distance < best; distance = heap.least) {
      const node = heap.pop();
      if (distance > distances[node]) continue;
      const isSource = this.#isSource(node);
      for (let at = this.#starts[node]; at < this.#starts[node + 1]; at++) {
        const edge = this.#edges[at];
        if (!isSource && this.flows[edge] === 0) continue;
        const next = this.#across(edge, node);
        const step = isSource
          ? Math.max(0, costs[edge] * this.#weight + demerits[edge] + potentials[node] - potentials[next])
          : 0;
        const total = distance + step;
        if (total >= distances[next] || total >= best) continue;
        if (distances[next] === Infinity) reached.push(next);
        distances[next] = total;
        this.#via[next] = edge;
        const toEnd = isSource
          ? this.#room[next] > 0
            ? 0
            : Infinity
          : Math.max(0, this.#unpairedPrice + potentials[next]);
        if (total + toEnd < best) {
          best = total + toEnd;
          end = next;
        }
        heap.push(next, total);
      }
    }
    for (let node = reached.pop(); node !== undefined; node = reached.pop()) {
      potentials[node] += Math.min(0, distances[node] - best);
      distances[node] = Infinity;
    }
    return end;
  }

  #augment(source: number, end: number): void {
    const room = this.#room;
    let amount = this.#isSource(end) ? room[source] : Math.min(room[source], room[end]);
    for (let node = end; node !== source; node = this.#across(this.#via[node], node)) {
      if (this.#isSource(node)) amount = Math.min(amount, this.flows[this.#via[node]]);
    }
    for (let node = end; node !== source; node = this.#across(this.#via[node], node)) {
      this.flows[this.#via[node]] += this.#isSource(node) ? -amount : amount;
    }
    room[source] -= amount;
    if (!this.#isSource(end)) room[end] -= amount;
  }
}

/** How many pairs to make along each edge: the most in all, then at least cost, then with fewest demerits. */
export function bestAssignment(graph: Graph): Int32Array {
  const nodeCount = graph.capacities.length;
  const { order, startsGroup } = sortGroups([{ ranks: piecesOf(graph), count: nodeCount }], nodeCount);
  const solver = new Solver(graph);
  for (let start = 0, end = 1; start < nodeCount; start = end++) {
    while (end < nodeCount && startsGroup[end] === 0) end++;
    if (end - start > 1) solver.solve(order.subarray(start, end));
  }
  return solver.flows;
}
