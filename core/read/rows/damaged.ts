import { refuse } from '../../base/problem.ts';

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
