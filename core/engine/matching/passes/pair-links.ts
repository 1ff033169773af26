import { countsToStarts } from '../../../base/tables/arrays.ts';

/** The edges that carry pairs. They are few, so each target lists its own, and a search need not look at the rest. */
export class Links {
  /** By edge: how many pairs it carries and, if any, its source. */
  readonly counts: Int32Array;
  readonly sources: Int32Array;
  /** A target's links are `edges` from `starts[target]` up to `ends[target]`. It has a place for each of its rows. */
  readonly edges: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly #isUnsorted: Uint8Array;

  constructor(capacities: Int32Array, edgeCount: number) {
    this.counts = new Int32Array(edgeCount);
    this.sources = new Int32Array(edgeCount);
    this.starts = capacities.slice();
    const rows = countsToStarts(this.starts);
    this.ends = this.starts.slice();
    this.edges = new Int32Array(rows);
    this.#isUnsorted = new Uint8Array(capacities.length);
  }

  add(edge: number, source: number, target: number, count: number): void {
    if (this.counts[edge] === 0) {
      this.sources[edge] = source;
      this.edges[this.ends[target]++] = edge;
      if (this.ends[target] - this.starts[target] > 1) this.#isUnsorted[target] = 1;
    }
    this.counts[edge] += count;
  }

  take(edge: number, target: number, count: number): void {
    if ((this.counts[edge] -= count) > 0) return;
    const at = this.edges.indexOf(edge, this.starts[target]);
    this.edges.copyWithin(at, at + 1, this.ends[target]--);
  }

  /** Puts a target's links in the order of their sources, which settles ties. */
  sort(target: number): void {
    if (this.#isUnsorted[target] === 0) return;
    this.edges.subarray(this.starts[target], this.ends[target]).sort();
    this.#isUnsorted[target] = 0;
  }
}
