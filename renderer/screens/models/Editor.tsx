import { useState, type ReactNode } from 'react';
import type { ModelBundle, ModelJson } from '../../../core/engine/models/schema.ts';
import type { ModelVersion } from '../../../core/recon/models/versions.ts';
import { Tabs } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { useQuery } from '../../parts/use-query.ts';
import { CalculationTab } from './calculation/CalculationTab.tsx';
import { CalendarsTab } from './calendars/CalendarsTab.tsx';
import { FormulaContext, type FormulaSurroundings } from './formula/context.ts';
import { GeneralTab } from './GeneralTab.tsx';
import { MappingsTab } from './MappingsTab.tsx';
import { MatchersTab } from './MatchersTab.tsx';
import type { Part } from './part.ts';
import type { Shown, Tab } from './places.ts';
import { ScriptsTab } from './ScriptsTab.tsx';
import { fieldsOf, type Fields, type Vocabulary } from './shapes.ts';
import { SourcesTab } from './SourcesTab.tsx';
import { TablesTab } from './tables/TablesTab.tsx';
import { VersionsTab } from './VersionsTab.tsx';

interface Props {
  bundle: Part<ModelBundle>;
  basis: FormulaSurroundings['basis'];
  functions: Vocabulary['functions'];
  versions: ModelVersion[];
  params: Shown;
}

export function Editor({ bundle, basis, functions, versions, params }: Props): ReactNode {
  const profiles = useQuery('files.profiles', {}).data ?? [];
  const language = useQuery('models.language', {}, { once: true }).data;
  const [dock, setDock] = useState<HTMLElement | null>(null);
  const [active, activate] = useState<string>();
  const model: Part<ModelJson> = {
    path: '',
    value: bundle.value.model,
    set: (next) => next && bundle.set({ ...bundle.value, model: next }),
  };
  const fields = (source: string): Fields => fieldsOf(model.value, profiles, source);
  const tabs: { id: Tab; title: string; count?: number }[] = [
    { id: 'rules', title: 'Rules' },
    { id: 'sources', title: 'Sources' },
    { id: 'calculation', title: 'Calculation' },
    { id: 'tables', title: 'Tables' },
    { id: 'calendars', title: 'Calendars' },
    { id: 'mappings', title: 'Mappings' },
    { id: 'scripts', title: 'Scripts' },
    { id: 'general', title: 'Alerts and general' },
    ...(versions.length > 0 ? [{ id: 'versions', title: 'Versions', count: versions.length } as const] : []),
  ];
  const shown = tabs.find(({ id }) => id === params.tab)?.id ?? 'rules';
  return (
    <FormulaContext
      value={language && { language, model: model.value, fieldsOf: fields, basis, dock, active, activate }}
    >
      <div className="model-editor">
        <Tabs<Tab>
          label="Parts of the model"
          tabs={tabs}
          value={shown}
          onChange={(next) => updateParams({ tab: next })}
        >
          <div className="stack padded model-form">
            {shown === 'rules' && (
              <MatchersTab model={model} fieldsOf={fields} functions={functions} chosen={params.matcher ?? 0} />
            )}
            {shown === 'sources' && (
              <SourcesTab
                model={model}
                fieldsOf={fields}
                profiles={profiles}
                files={basis.files}
                chosen={params.source}
              />
            )}
            {shown === 'calculation' && language && (
              <CalculationTab language={language} model={model} fieldsOf={fields} chosen={params.section} />
            )}
            {shown === 'tables' && <TablesTab model={model} chosen={params.table} />}
            {shown === 'calendars' && language && <CalendarsTab language={language} model={model} />}
            {shown === 'mappings' && <MappingsTab model={model} />}
            {shown === 'scripts' && <ScriptsTab bundle={bundle} />}
            {shown === 'general' && <GeneralTab model={model} />}
            {shown === 'versions' && <VersionsTab versions={versions} onRestore={bundle.set} />}
          </div>
        </Tabs>
        <div ref={setDock} />
      </div>
    </FormulaContext>
  );
}
