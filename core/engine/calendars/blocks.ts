import { quoted } from '../../base/problem.ts';
import { Zone } from '../../base/values/zone.ts';
import { DEFAULT_CALENDAR, spellingKey, type Calendar, type Calendars } from './calendars.ts';
import { holidayOn, weekdayOf, WEEKDAYS } from '../../base/values/holidays.ts';
import { type BlockJson } from './schema.ts';

/** How a day is taken for an ordinary one. On a clock change, the earlier or the later hour stands for the odd one. */
export type DaySlip = 'working day' | 'earlier hour' | 'later hour';

/** The hours of one block in one calendar. */
export class Block {
  readonly calendar: Calendar;
  readonly zone: Zone;
  readonly #json: BlockJson;
  readonly #hoursByDay = new Map<number, readonly number[]>();
  readonly #counts = new Map<number, Map<number, number>>();

  constructor(json: BlockJson, calendar: Calendar) {
    this.#json = json;
    this.calendar = calendar;
    this.zone = new Zone(calendar.timezone);
  }

  /** The block's ordinal hours of a day, in the calendar's zone. */
  hoursOn(day: number): readonly number[] {
    let hours = this.#hoursByDay.get(day);
    if (!hours) this.#hoursByDay.set(day, (hours = this.#workOut(day)));
    return hours;
  }

  /** The number of its hours in some days, both included. Many rows ask about the same months. */
  hoursFrom(first: number, last: number): number {
    let byLast = this.#counts.get(first);
    if (!byLast) this.#counts.set(first, (byLast = new Map<number, number>()));
    let count = byLast.get(last);
    if (count !== undefined) return count;
    count = 0;
    for (let day = first; day <= last; day++) count += this.hoursOn(day).length;
    byLast.set(last, count);
    return count;
  }

  /** The block as it is counted by someone who takes one day for an ordinary one. */
  mistaking(day: number, slip: DaySlip): Block {
    const other = new Block(this.#json, this.calendar);
    other.#hoursByDay.set(day, this.#workOut(day, slip));
    return other;
  }

  #workOut(day: number, slip?: DaySlip): number[] {
    const { peakHours, lastPeakDay, holidays } = this.calendar;
    const isHoliday = slip !== 'working day' && holidayOn(holidays, day) !== undefined;
    const isPeakDay = weekdayOf(day) <= WEEKDAYS.indexOf(lastPeakDay) && !isHoliday;
    const taken = isPeakDay ? this.#json.peakDays : this.#json.otherDays;
    if (taken === 'once') return [1];
    const takes = (label: number): boolean => {
      if (typeof taken !== 'string') return taken.includes(label);
      return taken === 'all' || taken === (label >= peakHours[0] && label <= peakHours[1] ? 'peak' : 'night');
    };
    const labels = this.zone.clockLabels(day);
    if (!slip || slip === 'working day') return labels.flatMap((label, index) => (takes(label) ? [index + 1] : []));
    const hourFor = (label: number): number => {
      const around = [labels.findIndex((own) => own >= label), labels.findLastIndex((own) => own <= label)];
      return 1 + Math.max(0, slip === 'earlier hour' ? Math.min(...around) : Math.max(...around));
    };
    return Array.from({ length: 24 }, (_, index) => index + 1)
      .filter(takes)
      .map(hourFor);
  }
}

/** Gives a block by its spelling and its calendar's, which may be blank; or why there is none. */
export type BlockFinder = (block: string, calendar: string) => Block | string;

export function blockFinder({ blocks, calendars }: Calendars): BlockFinder {
  const find: BlockFinder = (blockName, calendarName) => {
    const json = blocks.get(spellingKey(blockName));
    const calendar = calendars.get(spellingKey(calendarName || DEFAULT_CALENDAR));
    if (!json) return `there is no block ${quoted(blockName)}`;
    if (!calendar) return `there is no calendar ${quoted(calendarName)}`;
    if ((json.lastPeakDay ?? calendar.lastPeakDay) === calendar.lastPeakDay) return new Block(json, calendar);
    return `the block ${quoted(blockName)} contradicts the calendar ${calendar.name}, whose peak days are Mon to ${calendar.lastPeakDay}`;
  };
  const found = new Map<string, Block | string>();
  return (block, calendar) => {
    const key = `${block}\n${calendar}`;
    if (!found.has(key)) found.set(key, find(block, calendar));
    return found.get(key) ?? '';
  };
}
