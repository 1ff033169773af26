/** The ledger's rules as the manual words them, on plain objects and whole dollars. It shares no code with the core. */

const HELD = ['out_of_window', 'no_initial', 'in_dispute'];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const nextMonth = (month) => new Date(Date.UTC(+month.slice(0, 4), +month.slice(5))).toISOString().slice(0, 7);

class Chain {
  lines = [];
  top;

  constructor(ledger) {
    this.ledger = ledger;
  }

  where(...states) {
    return this.lines.filter(({ state }) => states.includes(state)).sort((a, b) => a.seq - b.seq);
  }

  post(line) {
    const { closed, periods } = this.ledger;
    const period = closed && line.month <= closed ? nextMonth(closed) : line.month;
    periods[period] = (periods[period] ?? 0) + line.amount - (this.top?.amount ?? 0);
    line.state = 'posted';
    this.top = line;
    for (const other of this.where(...HELD, 'rejected', 'conflict'))
      if (other.seq < line.seq) other.state = 'superseded';
  }

  reasonToHold(line) {
    if (this.where('rejected').length > 0) return 'in_dispute';
    if (line.seq > 0 && !this.top) return 'no_initial';
    return line.seq > 0 && line.isLate ? 'out_of_window' : undefined;
  }

  judge(line) {
    line.state = this.reasonToHold(line);
    if (!line.state) this.post(line);
  }

  judgeAgain(seq) {
    const hasRival = this.where('conflict').some((line) => line.seq === seq);
    for (const line of this.where('no_initial').filter((own) => own.seq === seq && this.top)) {
      if (hasRival) line.state = 'conflict';
      else this.judge(line);
    }
  }

  import(incoming, sequences) {
    for (const seq of sequences) {
      const fresh = [];
      for (const line of incoming.filter((own) => own.seq === seq)) {
        if (this.lines.some((known) => known.seq === seq && known.amount === line.amount)) continue;
        this.lines.push(line);
        fresh.push(line);
      }
      for (const line of fresh) {
        if (this.top?.seq > seq) line.state = 'superseded';
        else if (this.lines.some((other) => other !== line && other.seq === seq)) line.state = 'conflict';
        else this.judge(line);
      }
      this.judgeAgain(seq);
    }
  }

  approve(line, sequences) {
    const rivals = line.state === 'conflict' ? this.where(...HELD, 'rejected', 'conflict') : [];
    this.post(line);
    for (const rival of rivals) if (rival !== line && rival.seq === line.seq) rival.state = 'superseded';
    for (const seq of sequences.filter((own) => own >= line.seq)) this.judgeAgain(seq);
    for (const held of this.where('in_dispute')) held.state = this.reasonToHold(held) ?? 'in_dispute';
  }

  reject(line) {
    if (line.state === 'conflict') return void (line.state = 'dismissed');
    line.state = 'rejected';
    for (const held of this.where(...HELD)) if (held.seq > line.seq) held.state = 'in_dispute';
  }
}

export class SimpleLedger {
  closed;
  periods = {};

  constructor(nodes, sequences) {
    this.chains = new Map(nodes.map((node) => [node, new Chain(this)]));
    this.sequences = sequences;
  }

  import(lines) {
    const copies = structuredClone(lines);
    for (const [node, chain] of this.chains)
      chain.import(
        copies.filter((line) => line.node === node),
        this.sequences,
      );
  }

  decide(verb, { node, seq, amount }) {
    const chain = this.chains.get(node);
    chain[verb](
      chain.lines.find((line) => line.seq === seq && line.amount === Number(amount)),
      this.sequences,
    );
  }

  waiting() {
    return [...this.chains].flatMap(([node, chain]) =>
      chain
        .where(...HELD, 'conflict')
        .map(({ seq, amount, state }) => [node, seq, amount, amount - (chain.top?.amount ?? 0), state].join()),
    );
  }

  balance() {
    const figures = [...this.chains.values()].map((chain) => {
      const posted = chain.top?.amount ?? 0;
      const latest = chain.where(...HELD, 'rejected').at(-1)?.amount ?? posted;
      const disputed = chain.where('rejected').length > 0 ? latest - posted : 0;
      return { posted, pending: latest - posted - disputed, disputed, latest };
    });
    return Object.fromEntries(
      Object.keys(figures[0]).map((name) => [name, sum(figures.map((own) => own[name])).toFixed(2)]),
    );
  }
}
