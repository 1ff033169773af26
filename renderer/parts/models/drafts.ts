import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { useDraft, usePreference } from '../drafts.ts';
import { navigate } from '../navigation.ts';
import { toast } from '../toast.ts';
import { useWorkspace } from '../workspace.ts';

/** A model that is being edited. */
export interface ModelDraft {
  bundle: ModelBundle;
  /** The version that the editing began from. Absent for a new model. */
  base?: number;
  /** The model that a new one was copied from. */
  copyOf?: string;
  /** To try it on, while it has no run. */
  files?: { path: string; source: string }[];
}

type Drafts = ReadonlyMap<string, ModelDraft>;

/** Unsaved work, by the model's name. It survives navigation and, but for its files, a restart. */
export function useModelDrafts() {
  const [kept, keep] = usePreference<[string, ModelDraft][]>(`model drafts ${useWorkspace()?.path}`, []);
  const [all, setAll] = useDraft<Drafts>('models', new Map(kept));
  function change(next: (current: Drafts) => Drafts): void {
    setAll((current) => {
      const drafts = next(current);
      try {
        keep(Array.from(drafts, ([name, draft]) => [name, { ...draft, files: undefined }]));
      } catch {
        toast('This draft is too large to outlast a restart. Save it before you close Tieout.', { tone: 'warning' });
      }
      return drafts;
    });
  }
  const set = (name: string, draft: ModelDraft): void => change((current) => new Map(current).set(name, draft));
  return {
    all,
    set,
    discard: (name: string): void => change((current) => new Map([...current].filter(([key]) => key !== name))),
    /** Shows a bundle in the editor, as a draft. */
    open(bundle: ModelBundle, files?: ModelDraft['files'], copyOf?: string): void {
      set(bundle.model.name, { bundle, files, copyOf });
      navigate('models', { model: bundle.model.name });
    },
  };
}
