import { problemOf, refuse } from '../../core/base/problem.ts';
import type { Terminal } from '../terminal.ts';
import { printable } from '../text-table.ts';

async function agrees(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D end the question without an answer.
  const answer = await reader.question(`${printable(question)} [y/N] `).catch(() => '');
  reader.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** A named workspace is made only when the user says so, so that a slip of the finger opens no empty window. */
export async function openOrMake(terminal: Terminal, path: string, mayMake: boolean): Promise<void> {
  try {
    await terminal.call('workspace.open', { path });
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== 'workspace.missing') throw error;
    if (!mayMake && !(process.stdin.isTTY && (await agrees(`There is no workspace ${path}. Make it?`))))
      refuse({ ...problem, remedy: `To make it, use "open" or "serve" with --new. ${problem.remedy}` });
    await terminal.call('workspace.create', { path });
  }
}
