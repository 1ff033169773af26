import type { Worker } from 'node:worker_threads';
import type { SourceFile } from '../../base/files/source-file.ts';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { ask } from '../../base/threads/ask.ts';
import { startWorker } from '../../base/threads/start.ts';
import type { Citation, LinesTask, SourceLines } from './source-lines.ts';

/** It lives on between questions, since it keeps the files that it opened last. */
let kept: Worker | undefined;
let turn: Promise<unknown> = Promise.resolve();

function started(): Worker {
  const worker = startWorker('lines').once('exit', () => (kept = undefined));
  worker.unref();
  return worker;
}

async function inWorker(cited: Citation, lines: number[], load: () => SourceFile): Promise<SourceLines> {
  const worker = (kept ??= started());
  const allowance = { seconds: LIMITS.linesSeconds, exceeded: () => pastLimit('linesSeconds', cited.name ?? '') };
  const asked = <Output>(task: LinesTask): Promise<Output> => ask<Output>(worker, task, allowance);
  return (await asked<SourceLines | undefined>({ cited, lines })) ?? asked({ cited, lines, file: load() });
}

/** Cited lines, parsed in a worker that can be ended, so that a large file holds up nothing else. */
export function linesApart(cited: Citation, lines: Iterable<number>, load: () => SourceFile): Promise<SourceLines> {
  const answer = turn.then(() => inWorker(cited, [...lines], load));
  turn = answer.catch(() => undefined);
  return answer;
}
