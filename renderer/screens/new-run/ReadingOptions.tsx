import type { ReactNode } from 'react';
import type { TablePreview } from '../../../core/read/open/preview.ts';
import type { Reading } from '../../../core/recon/setup/read-as.ts';
import { fileName } from '../../parts/files.ts';
import { Field, Select, type Option } from '../../parts/inputs.tsx';
import { ProfileNote } from '../../parts/models/ProfileNote.tsx';
import { DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from '../../parts/models/reading-choices.ts';
import type { DraftFile, FileOptions, ReadyFile } from './draft.ts';

interface Props {
  file: ReadyFile;
  tables: readonly TablePreview[];
  /** The one that is read. */
  table: TablePreview | undefined;
  read: Reading['read'];
  onChange(change: Partial<DraftFile>): void;
}

const labelOf = (choices: readonly { value: string; label: string }[], found: string | undefined): string | undefined =>
  choices.find(({ value }) => value === found)?.label;

/** How the file is opened, and how its dates and numbers are written: what was found, and a way to correct each. */
export function ReadingOptions({ file, tables, table, read, onChange }: Props): ReactNode {
  const sheets = [...new Set(tables.flatMap(({ sheet }) => sheet ?? []))];
  const isText = tables.length === 0 || tables.some(({ format }) => format !== 'pdf' && format !== 'parquet');
  const opensWith = file.placement?.opensWith;

  function option(
    label: string,
    name: keyof FileOptions,
    found: string | undefined,
    choices: readonly Option<string>[],
  ): ReactNode {
    // Another sheet or encoding may have other headers.
    const columns = name === 'sheet' || name === 'encoding' ? { columns: undefined } : {};
    return (
      <Field label={label}>
        <Select
          options={[{ value: '', label: found ? `Auto: ${found}` : 'Auto' }, ...choices]}
          value={file.options[name] ?? ''}
          onChange={(value) => onChange({ ...columns, options: { ...file.options, [name]: value || undefined } })}
        />
      </Field>
    );
  }

  const unless = (name: keyof FileOptions, found: string | undefined): string | undefined =>
    file.options[name] ? undefined : found;
  // Vendors' column names are much alike, so only the file's name tells whose they are.
  const words = fileName(file.path)
    .toLowerCase()
    .split(/[^a-z]+/);
  const startingSet = table?.fits.find(({ name }) => words.includes(name.split('-')[0]));
  return (
    <>
      <div className="reading-options">
        {sheets.length > 0
          ? option('Sheet', 'sheet', unless('sheet', table?.sheet), sheets)
          : isText && option('Encoding', 'encoding', unless('encoding', opensWith?.encoding ?? 'UTF-8'), ENCODINGS)}
        {option('Dates', 'dateOrder', unless('dateOrder', labelOf(DATE_ORDERS, read?.dateOrder)), DATE_ORDERS)}
        {option('Numbers', 'decimal', unless('decimal', labelOf(DECIMAL_MARKS, read?.decimalMark)), DECIMAL_MARKS)}
      </div>
      <ProfileNote profile={table?.profile ?? startingSet} />
    </>
  );
}
