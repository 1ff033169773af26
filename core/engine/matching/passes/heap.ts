/** A binary heap of nodes, least priority first. */
export class Heap {
  readonly #nodes: number[] = [];
  readonly #priorities: number[] = [];
  #size = 0;

  clear(): void {
    this.#size = 0;
  }

  /** Infinity if the heap is empty. */
  get least(): number {
    return this.#size === 0 ? Infinity : this.#priorities[0];
  }

  push(node: number, priority: number): void {
    let at = this.#size++;
    for (; at > 0 && this.#priorities[(at - 1) >> 1] > priority; at = (at - 1) >> 1) this.#move((at - 1) >> 1, at);
    this.#nodes[at] = node;
    this.#priorities[at] = priority;
  }

  pop(): number {
    const first = this.#nodes[0];
    const last = --this.#size;
    const priorities = this.#priorities;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priorities[last]) break;
      this.#move(child, at);
      at = child;
    }
    this.#move(last, at);
    return first;
  }

  #move(from: number, to: number): void {
    this.#nodes[to] = this.#nodes[from];
    this.#priorities[to] = this.#priorities[from];
  }
}
