import { messageOf, refuse, Refusal } from '../../base/problem.ts';

/** Refuses a file that breaks its own format's rules. `why` completes "This KIND is damaged or cut short:". */
export function damaged(kind: string, file: string, why: string, line?: number): never {
  refuse({
    code: 'import.damaged',
    file,
    line,
    cause: `This ${kind} is damaged or cut short: ${why.replace(/\s+/g, ' ').replace(/\.$/, '').slice(0, 300)}.`,
    remedy: 'Fetch it again, or ask its sender for a whole copy.',
  });
}

/** Does some parsing, in which any error but a refusal means that the bytes are not what they claim to be. */
export function orDamaged<T>(kind: string, file: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    damaged(kind, file, `part of it cannot be read (${messageOf(error)})`);
  }
}

export function needsPassword(kind: string, file: string): never {
  refuse({
    code: 'import.password',
    file,
    cause: `This ${kind} is encrypted, and needs a password.`,
    remedy: 'Save a copy with no password, or ask its sender for one.',
  });
}
