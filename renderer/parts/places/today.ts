import { refuse } from '../../../core/base/problem.ts';
import { call } from '../call.ts';
import { navigate, useNavigation } from '../navigation.ts';

/** The date that is about to be signed off, or reopened. */
export interface Asking {
  date: string;
  reopen: boolean;
}

export interface TodayParams {
  model?: string;
  date?: string;
  asking?: Asking;
}

/** Asks to sign off the day that is on screen, or else the latest. */
export async function askToSignOff(): Promise<void> {
  const { screen, params } = useNavigation.getState().place;
  const shown: TodayParams = screen === 'today' || screen === 'breaks' ? params : {};
  const queues = await call('breaks.queues', {});
  const { model, date: latest } =
    queues.find((queue) => queue.model === shown.model) ??
    queues.at(0) ??
    refuse({ code: 'day.noRun', cause: 'There is no day to sign off.', remedy: 'Make a run first.' });
  const date = shown.date ?? latest;
  navigate('today', { model, date, asking: { date, reopen: false } } satisfies TodayParams);
}
