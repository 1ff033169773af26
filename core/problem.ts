/** Why something was refused. Plain data, so that it crosses threads and processes whole. */
export interface Problem {
  code: string;
  file?: string;
  line?: number;
  cause: string;
  remedy: string;
  /** Set if the fault came after the command's change was stored, which makes it no refusal. */
  stored?: true;
}

export function describe({ file, line, cause, remedy }: Problem): string {
  const place = file === undefined ? '' : line === undefined ? `${file}: ` : `${file}:${line}: `;
  return `${place}${cause}\n  ${remedy}`;
}

export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(describe(problem));
    this.problem = problem;
  }
}

export function refuse(problem: Problem): never {
  throw new Refusal(problem);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return {
    code: 'internal',
    cause: `Tieout met a fault of its own: ${messageOf(error)}`,
    remedy: 'The workspace is as it was. Please report this, with what you were doing.',
  };
}

/** A user's text inside a message, cut so that one huge cell cannot flood it. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
