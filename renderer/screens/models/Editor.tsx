import type { ReactNode } from 'react';
import type { ModelBundle, ModelJson } from '../../../core/engine/models/schema.ts';
import type { ModelVersion } from '../../../core/recon/models/versions.ts';
import { Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { useQuery } from '../../parts/use-query.ts';
import type { ModelDraft } from '../../parts/models/drafts.ts';
import { GeneralTab } from './GeneralTab.tsx';
import { MappingsTab } from './MappingsTab.tsx';
import { MatchersTab } from './MatchersTab.tsx';
import type { Part } from './part.ts';
import type { Shown, Tab } from './places.ts';
import { ScriptsTab } from './ScriptsTab.tsx';
import { fieldsOf, type Fields, type Vocabulary } from './shapes.ts';
import { SourcesTab } from './SourcesTab.tsx';
import { VersionsTab } from './VersionsTab.tsx';

interface Props {
  bundle: Part<ModelBundle>;
  files: ModelDraft['files'];
  functions: Vocabulary['functions'];
  versions: ModelVersion[];
  params: Shown;
}

export function Editor({ bundle, files, functions, versions, params }: Props): ReactNode {
  const profiles = useQuery('files.profiles', {}).data ?? [];
  const model: Part<ModelJson> = {
    path: '',
    value: bundle.value.model,
    set: (next) => next && bundle.set({ ...bundle.value, model: next }),
  };
  const fields = (source: string): Fields => fieldsOf(model.value, profiles, source);
  const tabs: { id: Tab; title: string; count?: number }[] = [
    { id: 'rules', title: 'Rules and tolerances' },
    { id: 'sources', title: 'Sources' },
    { id: 'mappings', title: 'Mappings' },
    { id: 'scripts', title: 'Scripts' },
    { id: 'general', title: 'Alerts and general' },
    ...(versions.length > 0 ? [{ id: 'versions', title: 'Versions', count: versions.length } as const] : []),
  ];
  const shown = tabs.find(({ id }) => id === params.tab)?.id ?? 'rules';
  return (
    <Tabs<Tab> label="Parts of the model" tabs={tabs} value={shown} onChange={(next) => updateParams({ tab: next })}>
      <div className="stack padded model-form">
        {shown === 'rules' && (
          <MatchersTab model={model} fieldsOf={fields} functions={functions} chosen={params.matcher ?? 0} />
        )}
        {shown === 'sources' && (
          <SourcesTab model={model} fieldsOf={fields} profiles={profiles} files={files} chosen={params.source} />
        )}
        {shown === 'mappings' && <MappingsTab model={model} />}
        {shown === 'scripts' && <ScriptsTab bundle={bundle} />}
        {shown === 'general' && <GeneralTab model={model} />}
        {shown === 'versions' && <VersionsTab versions={versions} onRestore={bundle.set} />}
      </div>
    </Tabs>
  );
}
