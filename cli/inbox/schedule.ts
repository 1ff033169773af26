import { refuse } from '../../core/base/problem.ts';

export const SCHEDULERS = ['cron', 'launchd', 'windows'] as const;
export type Scheduler = (typeof SCHEDULERS)[number];

export const schedulerHere = (): Scheduler =>
  process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'launchd' : 'cron';

/** Cron ends a command at a bare percent sign, even inside quotes. */
const forCron = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replace(/['%]/g, "'\\$&'")}'`);

const forXml = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** No Windows path holds a double quote, and a file's path never ends in a backslash. */
const forWindows = (word: string): string => forXml(`"${word}"`);

const TEXTS: Record<Scheduler, (command: string[], minutes: number) => string[]> = {
  cron: (command, minutes) => [
    '# Add this line with "crontab -e".',
    `${minutes === 60 ? '0' : `*/${minutes}`} * * * * ${command.map(forCron).join(' ')} >/dev/null`,
  ],
  launchd: (command, minutes) => [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!-- Save as ~/Library/LaunchAgents/tieout.inbox.plist, then run "launchctl load" on that file. -->',
    '<plist version="1.0"><dict>',
    '  <key>Label</key><string>tieout.inbox</string>',
    `  <key>StartInterval</key><integer>${minutes * 60}</integer>`,
    '  <key>ProgramArguments</key><array>',
    ...command.map((word) => `    <string>${forXml(word)}</string>`),
    '  </array>',
    '</dict></plist>',
  ],
  windows: ([program, ...words], minutes) => [
    '<!-- Save as tieout.xml, then run: schtasks /Create /TN Tieout /XML tieout.xml -->',
    '<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">',
    '  <Triggers><TimeTrigger>',
    `    <Repetition><Interval>PT${minutes}M</Interval></Repetition>`,
    '    <StartBoundary>2020-01-01T00:00:00</StartBoundary>',
    '  </TimeTrigger></Triggers>',
    '  <Actions><Exec>',
    `    <Command>${forWindows(program)}</Command>`,
    `    <Arguments>${words.map(forWindows).join(' ')}</Arguments>`,
    '  </Exec></Actions>',
    '</Task>',
  ],
};

/** What a scheduler needs to run a command every few minutes. */
export function scheduleText(scheduler: Scheduler, command: string[], minutes: number): string {
  if (!Number.isInteger(minutes) || minutes < 1 || 60 % minutes !== 0)
    refuse({
      code: 'usage',
      cause: 'The minutes between sweeps must divide an hour.',
      remedy: 'Give 5, 10, 15, 30 or 60.',
    });
  const unsafe = command.find((word) => (scheduler === 'windows' ? /[\p{Cc}"]|%.*%/u : /\p{Cc}/u).test(word));
  if (unsafe !== undefined)
    refuse({
      code: 'usage',
      file: unsafe,
      cause: 'This scheduler would not read this path as it is written.',
      remedy: 'Use a plainer name.',
    });
  return TEXTS[scheduler](command, minutes).join('\n');
}
