import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import type { ColumnChoice } from '../../../core/recon/setup/suggest.ts';
import { useDraft } from '../../parts/drafts.ts';

export type FileOptions = NonNullable<InputOf<'setup.propose'>['ours']['options']>;
export type Placement = OutputOf<'setup.guess'>['files'][number];
export type Choices = OutputOf<'setup.choices'>;

/** A file, and only what the user has said about it. The rest is guessed. */
export interface DraftFile {
  path: string;
  options: FileOptions;
  source?: string;
  columns?: ColumnChoice[];
}

export interface RunDraft {
  files: DraftFile[];
  model?: string;
  version?: number;
  /** A new model is wanted, even if the files fit one. */
  isNewModel?: boolean;
  newName?: string;
  /** The path of the file that the new model takes as the desk's own. */
  ours?: string;
  /** To the proposal's questions, by their text. */
  answers: ReadonlyMap<string, string>;
  /** The proposal as it was handed to the editor, whose draft has the edits. */
  adjusted?: ModelBundle;
  date?: string;
  /** A month, a day or `FROM..TO`. */
  period?: string;
  whatIf: boolean;
  tolerances: ReadonlyMap<string, string>;
  add: boolean;
  drop: string[];
  /** The date and its stored files were put in for the user, and give way to files of the user's own. */
  isAgain?: boolean;
  remember: boolean;
  /** Set if the files are to become inbox rules: the time by which they are due, or blank for none. */
  dueEachMorning?: string;
}

export type Edit = (change: Partial<RunDraft>) => void;

const EMPTY: RunDraft = {
  files: [],
  answers: new Map(),
  whatIf: false,
  tolerances: new Map(),
  add: false,
  drop: [],
  remember: true,
};

export const useRunDraft = () => useDraft('new-run', EMPTY);

export const withFiles = (draft: RunDraft, paths: readonly string[]): RunDraft => ({
  ...draft,
  ...(draft.isAgain && draft.drop.length === 0 && paths.length > 0 && { date: undefined, add: false, isAgain: false }),
  files: [
    ...draft.files,
    ...paths.filter((path) => !draft.files.some((file) => file.path === path)).map((path) => ({ path, options: {} })),
  ],
});

export const triesTolerances = ({ tolerances }: RunDraft): boolean =>
  [...tolerances.values()].some((value) => value.trim() !== '');

/** What was said for one model means nothing in another. */
export const forModel = (draft: RunDraft, model: string | undefined): Partial<RunDraft> => ({
  model,
  version: undefined,
  isNewModel: false,
  adjusted: undefined,
  period: undefined,
  tolerances: new Map(),
  drop: [],
  files: draft.files.map(({ path, options }) => ({ path, options })),
});

/** A file as it will be read: the user's word where there is one, else the guess. */
export interface ReadyFile extends DraftFile {
  columns: ColumnChoice[];
  layout: string;
  placement: Placement | undefined;
  /** Needed fields that have no column yet. */
  lacking: string[];
}

export function readyFile(file: DraftFile, placements: readonly Placement[] = []): ReadyFile {
  const placement = placements.find(({ path }) => path === file.path);
  const columns = file.columns ?? placement?.suggested ?? [];
  const lacking = placement?.needed?.filter((name) => !columns.some(({ field }) => field === name)) ?? [];
  return { ...file, source: placement?.source, columns, layout: placement?.layout ?? '', placement, lacking };
}

export const hasOptions = ({ options }: DraftFile): boolean =>
  Object.values(options).some((value) => value !== undefined);

export const correctionOf = ({
  path,
  options,
  source = '',
  layout,
  columns,
}: ReadyFile): InputOf<'setup.read'>['file'] => ({
  path,
  options,
  source,
  layout,
  columns,
});
