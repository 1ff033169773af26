import { FileAccess } from '../../base/files/file-access.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import { Refusal } from '../../base/problem.ts';
import type { RunSummary } from '../../recon/runs/run.ts';
import type { Change } from '../../store/audit.ts';
import type { SweepContext, WriteContext } from '../../store/command.ts';
import type { Db } from '../../store/workspace.ts';
import { inboxHead } from './entries.ts';
import { recordFiles, type FileRecord } from './records.ts';
import { mandateOf, targetOf, type InboxRule } from './rules.ts';
import { basisOf, itemOf, reasonOf, type Arrival, type InboxItem, type Survey } from './survey.ts';

/** Another sweep or a person came first. Nothing of this step is stored, and the sweep looks again. */
export class Overtaken extends Error {}

/** An arrival, with the bytes that were hashed. Whatever is run or imported is made from these. */
export interface Opened extends Arrival {
  date: string;
  file: SourceFile;
}

/** What a sweep has done, over all its passes. */
export interface Harvest {
  taken: InboxItem[];
  runs: Pick<RunSummary, 'run' | 'model' | 'date' | 'alert'>[];
  calculations: number[];
  warnings: string[];
}

/** Gives a run or an import the files in hand, by their place in the list, and no way to the disk. */
class FilesInHand extends FileAccess {
  readonly #files: readonly SourceFile[];

  constructor(files: readonly SourceFile[]) {
    super({ read: [], write: [] }, '');
    this.#files = files;
  }

  override async read(place: string): Promise<SourceFile> {
    return this.#files[Number(place)];
  }
}

/** Only a fault of the files is theirs to bear. One of the workspace ends the sweep. */
export function refusalOfFiles(error: unknown): Refusal {
  if (error instanceof Refusal && !/^(workspace|job|inbox)\./.test(error.problem.code)) return error;
  throw error;
}

type Verdict = [
  arrival: Arrival & { file?: SourceFile },
  outcome: FileRecord['outcome'],
  reason: string,
  basis?: string,
];

/** One pass over a survey. Each of its transactions holds only if nobody else has changed the inbox since. */
export class Pass {
  readonly context: SweepContext;
  readonly survey: Survey;
  readonly harvest: Harvest;
  #head: number;

  constructor(context: SweepContext, survey: Survey, harvest: Harvest) {
    this.context = context;
    this.survey = survey;
    this.harvest = harvest;
    this.#head = survey.head;
  }

  get db(): Db {
    return this.context.workspace.db;
  }

  change<T>(rules: readonly InboxRule[], work: (change: Change) => T): T {
    const [result, head] = this.context.changeUnder(mandateOf(rules), (change) => {
      if (inboxHead(change.db) !== this.#head) throw new Overtaken();
      return [work(change), inboxHead(change.db)] as const;
    });
    this.#head = head;
    return result;
  }

  /** The context of a run or an import under some rules. `around` makes each of its transactions. */
  contextFor(
    rules: readonly InboxRule[],
    files: readonly SourceFile[],
    around: <T>(change: Change, work: (change: Change) => T) => T,
  ): WriteContext {
    return {
      ...this.context,
      actor: { name: rules[0].by, role: 'analyst', verified: false },
      files: new FilesInHand(files),
      progress: () => undefined,
      change: (work) => this.change(rules, (change) => around(change, work)),
    };
  }

  /** Stores that files are taken. Call what it gives once the transaction has held. */
  take(change: Change, files: readonly Opened[], reason: string): () => void {
    const records = files.map((one) => recordOf([one, 'taken', reason]));
    if (records.length > 0) recordFiles(change, records);
    return () => {
      files.forEach(({ watch }, place) => watch.records.add(records[place]));
      this.harvest.taken.push(...files.map((one) => itemOf(one, reason)));
    };
  }

  /** Takes files that need no run or import. */
  takeAlone(files: readonly Opened[], reason: string, also?: (change: Change) => void): void {
    if (files.length === 0) return;
    const rules = files.map(({ watch }) => watch.rule);
    this.change(rules, (change) => {
      also?.(change);
      return this.take(change, files, reason);
    })();
  }

  /** Lists a file that is not taken. It is recorded too, unless the last record says the same. */
  note(...verdict: Verdict): void {
    const [arrival, outcome, reason] = verdict;
    const [record, last] = [recordOf(verdict), arrival.record];
    const isKnown =
      last?.outcome === outcome && (outcome === 'waiting' || (last.reason === reason && last.basis === record.basis));
    if (!isKnown) {
      this.change([arrival.watch.rule], (change) => recordFiles(change, [record]));
      arrival.watch.records.add(record);
    }
    if (outcome === 'waiting' || outcome === 'refused') this.survey[outcome].push(itemOf(arrival, reason));
  }

  refuse(arrival: Arrival, why: string | Refusal): void {
    const reason = why instanceof Refusal ? reasonOf(why.problem) : why;
    this.note(arrival, 'refused', reason, basisOf(arrival.watch, arrival.date));
  }
}

function recordOf([{ watch, name, date, mark, file }, outcome, reason, basis]: Verdict): FileRecord {
  const { rule } = watch;
  const sha256 = file?.sha256 ?? '';
  return { rule: rule.name, target: targetOf(rule), name, date, sha256, mark, outcome, reason, basis: basis ?? null };
}
