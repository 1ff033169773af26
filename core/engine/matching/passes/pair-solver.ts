import { Heap } from './heap.ts';
import type { Edges } from './pair-edges.ts';
import { Links } from './pair-links.ts';
import type { Work } from './pair-work.ts';

/** Edges are passed over in blocks of 2 to this power. */
const BLOCK_BITS = 4;
/** A turn through the heap takes about as long as looking at this many edges. */
const STEPS_PER_NODE = 16;

/**
 * Minimum-cost flow by shortest augmenting paths, one source at a time, with potentials that keep costs non-negative.
 * A source's row may also go unpaired, at a price above any path's, so that more pairs always beat less distance.
 */
export class PairSolver {
  readonly links: Links;
  readonly #edges: Edges;
  readonly #isSource: (node: number) => boolean;
  readonly #work: Work;
  readonly #room: Int32Array;
  readonly #potentials: Float64Array;
  readonly #distances: Float64Array;
  /** The node and the edge that each node was reached by. */
  readonly #from: Int32Array;
  readonly #via: Int32Array;
  /**
   * For each block that lies within one source's edges, no more than the least of cost minus target's potential.
   * Potentials only fall, so a floor stays true, and in a crowd most blocks are too dear to look into.
   */
  readonly #floors: Float64Array;
  readonly #heap = new Heap();
  readonly #reached: number[] = [];
  /** A unit of cost outweighs all of a piece's demerits. */
  #weight = 1;
  #unpairedPrice = 0;
  /** The cheapest path that the search has found. */
  #best = 0;
  #end = 0;

  constructor(edges: Edges, capacities: Int32Array, isSource: (node: number) => boolean, work: Work) {
    this.links = new Links(capacities, edges.targets.length);
    this.#edges = edges;
    this.#isSource = isSource;
    this.#work = work;
    this.#room = capacities.slice();
    this.#potentials = new Float64Array(capacities.length);
    this.#distances = new Float64Array(capacities.length).fill(Infinity);
    this.#from = new Int32Array(capacities.length);
    this.#via = new Int32Array(capacities.length);
    this.#floors = new Float64Array((edges.targets.length >> BLOCK_BITS) + 1);
  }

  /** The `sources` from `first` up to `end` are all those of one connected piece, whose other side has at least as many rows. */
  solve(sources: Int32Array, first: number, end: number): void {
    const { starts, costs, demerits } = this.#edges;
    const count = end - first;
    let rows = 0;
    let mostCost = 0;
    let anyDemerit = 0;
    for (let at = first; at < end; at++) {
      const source = sources[at];
      rows += this.#room[source];
      for (let edge = starts[source]; edge < starts[source + 1]; edge++) {
        mostCost = Math.max(mostCost, costs[edge]);
        anyDemerit |= demerits[edge];
      }
    }
    this.#weight = anyDemerit ? rows + 1 : 1;
    this.#unpairedPrice = (mostCost * this.#weight + 1) * (count + 1);
    // Taken in sorted order, each source of a long chain could shift all before it. Coarse strides first avoid that.
    const coarsest = count > 64 ? 2 ** Math.ceil(Math.log2(count)) : 1;
    for (let stride = coarsest, left = count; stride >= 1; stride /= 2) {
      for (let at = first; at < end; at += stride) {
        if (this.#room[sources[at]] === 0) continue;
        while (this.#room[sources[at]] > 0) this.#augment(sources[at], this.#search(sources[at]));
        this.#work.rowPaired((left -= 1));
      }
    }
  }

  /** The end of the cheapest path from a source: a target with room, or a source that gives up a row. */
  #search(source: number): number {
    const distances = this.#distances;
    const potentials = this.#potentials;
    const heap = this.#heap;
    const reached = this.#reached;
    this.#best = Infinity;
    heap.clear();
    this.#reach(source, 0, source, -1, this.#unpairedPrice + potentials[source]);
    let steps = 0;
    for (let distance = heap.least; distance < this.#best; distance = heap.least) {
      const node = heap.pop();
      steps += STEPS_PER_NODE;
      if (distance > distances[node]) continue;
      steps += this.#isSource(node) ? this.#leaveSource(node, distance) : this.#leaveTarget(node, distance);
    }
    for (let node = reached.pop(); node !== undefined; node = reached.pop()) {
      potentials[node] += Math.min(0, distances[node] - this.#best);
      distances[node] = Infinity;
    }
    this.#work.add(steps);
    return this.#end;
  }

  /** Reaches the targets that a source may pair with, and says how many steps that took. */
  #leaveSource(source: number, distance: number): number {
    const { starts, targets, costs, demerits } = this.#edges;
    const distances = this.#distances;
    const potentials = this.#potentials;
    const floors = this.#floors;
    const weight = this.#weight;
    const own = potentials[source];
    const last = starts[source + 1];
    let steps = 0;
    for (let start = starts[source], end; start < last; start = end, steps++) {
      const block = start >> BLOCK_BITS;
      end = Math.min(last, (block + 1) << BLOCK_BITS);
      if (distance + floors[block] + own >= this.#best) continue;
      let floor = Infinity;
      for (let edge = start; edge < end; edge++) {
        const target = targets[edge];
        const cost = costs[edge] * weight + demerits[edge];
        if (cost - potentials[target] < floor) floor = cost - potentials[target];
        const step = cost + own - potentials[target];
        const total = step > 0 ? distance + step : distance;
        if (total < distances[target] && total < this.#best)
          this.#reach(target, total, source, edge, this.#room[target] > 0 ? 0 : Infinity);
      }
      if (end - start === 1 << BLOCK_BITS) floors[block] = floor;
      steps += end - start;
    }
    return steps;
  }

  /** Reaches the sources that could give up a pair with a target, and says how many steps that took. */
  #leaveTarget(target: number, distance: number): number {
    const { starts, ends, edges, sources } = this.links;
    this.links.sort(target);
    for (let at = starts[target]; at < ends[target]; at++) {
      const source = sources[edges[at]];
      if (distance >= this.#distances[source] || distance >= this.#best) continue;
      this.#reach(source, distance, target, edges[at], Math.max(0, this.#unpairedPrice + this.#potentials[source]));
    }
    return ends[target] - starts[target];
  }

  /** `toEnd` is the price of ending the path at the node. */
  #reach(node: number, distance: number, from: number, edge: number, toEnd: number): void {
    if (this.#distances[node] === Infinity) this.#reached.push(node);
    this.#distances[node] = distance;
    this.#from[node] = from;
    this.#via[node] = edge;
    if (distance + toEnd < this.#best) {
      this.#best = distance + toEnd;
      this.#end = node;
    }
    this.#heap.push(node, distance);
  }

  #augment(source: number, end: number): void {
    const room = this.#room;
    const from = this.#from;
    const via = this.#via;
    const { links } = this;
    let amount = this.#isSource(end) ? room[source] : Math.min(room[source], room[end]);
    for (let node = end; node !== source; node = from[node]) {
      if (this.#isSource(node)) amount = Math.min(amount, links.counts[via[node]]);
    }
    for (let node = end; node !== source; node = from[node]) {
      if (this.#isSource(node)) links.take(via[node], from[node], amount);
      else links.add(via[node], from[node], node, amount);
    }
    room[source] -= amount;
    if (!this.#isSource(end)) room[end] -= amount;
  }
}
