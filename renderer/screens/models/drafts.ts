import type { ModelBundle } from '../../../core/models/schema.ts';
import { useDraft } from '../../shared/drafts.ts';
import { navigate } from '../../shared/navigation.ts';

/** A model that is being edited. */
export interface ModelDraft {
  bundle: ModelBundle;
  /** The version that the editing began from. Absent for a new model. */
  base?: number;
  /** To try it on, while it has no run. */
  files?: { path: string; source: string }[];
}

const NONE: ReadonlyMap<string, ModelDraft> = new Map();

/** Unsaved work, by the name under which it was opened. It survives navigation. */
export function useModelDrafts() {
  const [all, setAll] = useDraft('models', NONE);
  const set = (name: string, draft: ModelDraft): void => setAll((current) => new Map(current).set(name, draft));
  return {
    all,
    set,
    discard: (name: string): void => setAll((current) => new Map([...current].filter(([key]) => key !== name))),
    /** Shows a bundle in the editor, as a draft. */
    open(bundle: ModelBundle, files?: ModelDraft['files']): void {
      set(bundle.model.name, { bundle, files });
      navigate('models', { model: bundle.model.name });
    },
  };
}
