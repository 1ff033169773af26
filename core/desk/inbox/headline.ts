import { counted } from '../../base/problem.ts';

type Lists = Record<'taken' | 'waiting' | 'refused' | 'late' | 'missed', readonly unknown[]>;

/** A sweep in a few words, the worst first. It holds nobody's text, so it may be a subject or a notification. */
export function headlineOf(report: Lists & { alert?: string }): string {
  const parts = (['late', 'missed', 'refused', 'waiting', 'taken'] as const)
    .filter((kind) => report[kind].length > 0)
    .map((kind) => `${counted(report[kind].length, 'file')} ${kind}`);
  const alert = report.alert === 'warning' || report.alert === 'critical' ? [`alert: ${report.alert}`] : [];
  return [...(parts.length > 0 ? parts : ['Nothing new']), ...alert].join(', ');
}
