import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Executor } from '../../store/command.ts';
import type { DeskCall } from '../commands/subjects.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { demoCheckout } from './checkout.ts';
import type { DemoDesk } from './desk.ts';
import { demoFutures } from './futures.ts';
import { demoLedger } from './ledger.ts';
import { demoMonthEnd } from './month-end.ts';
import { demoPrices } from './prices.ts';
import { demoSettlement } from './settlement.ts';
import { demoTrades } from './trades.ts';

/** A desk of its own: the other posts PJM's statements by cycle, and a bill would post their charges again. */
export const MONTH_END_PARTS = [demoMonthEnd];
const PARTS = [demoLedger, demoTrades, demoFutures, demoPrices, demoCheckout, demoSettlement];
const DAYS_OF_WORK = 30;

function seeded(seed: number): () => number {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Fills a new workspace, and closes it. The parts take turns by their clocks, so that the log reads as one desk's history. */
export async function fillDemo(
  core: Executor,
  scratch: string,
  today: string,
  progress: (share: number) => void,
  parts: readonly ((desk: DemoDesk) => Promise<void>)[] = PARTS,
): Promise<void> {
  const waiting: { time: string; go(): void }[] = [];
  let working = parts.length;
  function nextTurn(): void {
    if (waiting.length === working)
      waiting
        .sort((a, b) => a.time.localeCompare(b.time))
        .shift()
        ?.go();
  }
  function deskFor(seed: number): DemoDesk {
    let [user, time] = ['', ''];
    const call: DeskCall = async (name, input) => {
      await new Promise<void>((go) => {
        waiting.push({ time, go });
        nextTurn();
      });
      progress(Math.max(0, 1 - (dayOfIso(today) - dayOfIso(time.slice(0, 10))) / DAYS_OF_WORK));
      core.session.credentials.user = user;
      return core.execute(name, input, { now: () => new Date(time) }) as never;
    };
    function file(name: string, content: string | Uint8Array): string {
      writeFileSync(join(scratch, name), content);
      return join(scratch, name);
    }
    return { call, file, today, random: seeded(seed), as: (...who) => void ([user, time] = who) };
  }
  try {
    await Promise.all(
      parts.map(async (part, place) => {
        await part(deskFor(20_260_601 + place));
        working--;
        nextTurn();
      }),
    );
  } finally {
    core.close();
  }
}
