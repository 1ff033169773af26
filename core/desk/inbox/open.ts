import { readSourceFile } from '../../base/files/source-file.ts';
import { withPdfGuide } from '../../read/open/pdf-guide.ts';
import { expectedDate } from './due.ts';
import { refusalOfFiles, type Opened, type Pass } from './pass.ts';
import { sight } from './scan.ts';
import { itemOf, reasonOf, STILL_WRITTEN, type Arrival } from './survey.ts';

/** Reads an arrival. Undefined if that settles it: it is moving, cannot be opened, or has bytes that are known. */
export async function open(
  pass: Pass,
  arrival: Arrival,
  rowsIn?: (one: Opened) => Promise<number>,
): Promise<Opened | undefined> {
  const { watch, name, path, mark, digits } = arrival;
  if (arrival.date === null) return void pass.refuse(arrival, `${digits} in its name is not a date. Rename the file.`);
  const read = await readSourceFile(path).catch(refusalOfFiles);
  const after = sight(path);
  if (!after) return undefined;
  if (after.mark !== mark) return void pass.survey.waiting.push(itemOf(arrival, STILL_WRITTEN));
  // With no basis it is tried at each sweep, since another program may only have had it open.
  if (read instanceof Error) return void pass.note(arrival, 'refused', reasonOf(read.problem));
  const file = await withPdfGuide(pass.context.workspace, read);
  const [last, taken] = [watch.records.of(name).at(-1), watch.records.lastTaken(name)];
  const same = last?.sha256 === file.sha256 ? last : undefined;
  // A name without a date keeps the day on which these bytes were first found.
  const opened = { ...arrival, file, date: (digits ? undefined : same?.date) ?? arrival.date };
  if (taken?.sha256 === file.sha256) {
    // Two quiet days in a row have one name and the same bytes, and only the time of writing tells them apart.
    const isLater = [arrival.date, expectedDate(watch.rule, watch.zone, arrival.changed)].every(
      (date) => date > (taken.date ?? ''),
    );
    if (!digits && isLater && (await rowsIn?.(opened).catch(refusalOfFiles)) === 0)
      return { ...opened, date: arrival.date };
    return void pass.note({ ...opened, date: taken.date }, 'touched', '');
  }
  return same?.outcome === 'dismissed' ? void pass.note(opened, 'dismissed', same.reason) : opened;
}

/** Refuses a file with rows that is an earlier date's, byte for byte, and says whether it did. */
export async function refusedAsStale(
  pass: Pass,
  one: Opened,
  rowsIn: (one: Opened) => Promise<number>,
): Promise<boolean> {
  const earlier = one.watch.records.all.find(
    ({ sha256, date, outcome }) =>
      sha256 === one.file.sha256 && date !== null && date < one.date && (outcome === 'taken' || outcome === 'waiting'),
  );
  if (!earlier || (await rowsIn(one).catch(refusalOfFiles)) === 0) return false;
  pass.refuse(
    one,
    `It is stale: it has the same bytes as ${earlier.name} of ${earlier.date}. Ask for this date's file.`,
  );
  return true;
}
