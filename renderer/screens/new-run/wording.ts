import type { Problem } from '../../../core/base/problem.ts';

const CONTROLS = new Map([
  ['encoding', 'Encoding'],
  ['sheet', 'Sheet'],
  ['date-order', 'Dates'],
  ['decimal', 'Numbers'],
]);

/** A reader's advice names the command line's options, which here are the controls above it. */
export const forWindow = (text: string): string =>
  text.replace(
    /--(encoding|sheet|date-order|decimal)(?: mdy or dmy| \. or --decimal ,)?/g,
    (_, option: string) => `"${CONTROLS.get(option)}"`,
  );

export const problemForWindow = (problem: Problem): Problem => ({ ...problem, remedy: forWindow(problem.remedy) });
