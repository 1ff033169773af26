import { Save } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { OutputOf } from '../../../core/app/map.ts';
import type { Nameable } from '../../../core/engine/models/rename.ts';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { Badge } from '../../parts/Badge.tsx';
import { Button, CommandButton, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { Select } from '../../parts/inputs.tsx';
import { Screen } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Loaded } from '../../parts/states.tsx';
import { dismissToast, toast } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';
import { useModelDrafts } from '../../parts/models/drafts.ts';
import { Editor } from './Editor.tsx';
import { FaultContext } from './faults.tsx';
import { MoreMenu } from './MoreMenu.tsx';
import { faultOf, inFormWords, type Shown } from './places.ts';
import { Preview } from './Preview.tsx';
import { RenameContext } from './Rename.tsx';
import { SaveDialog } from './SaveDialog.tsx';
import { useLastRun } from './use-last-run.ts';
import { useSettled } from './use-settled.ts';
import { versionName } from './VersionsTab.tsx';
import './models.css';

const TYPING_PAUSE_MS = 300;

interface Props {
  names: string[];
  bundle: ModelBundle;
  stored: OutputOf<'models.show'> | undefined;
  params: Shown;
}

function ModelScreen({ names, bundle, stored, params }: Props): ReactNode {
  const { name } = bundle.model;
  const drafts = useModelDrafts();
  const draft = drafts.all.get(name);
  const settled = useSettled(draft, TYPING_PAUSE_MS, undefined).value;
  const last = useLastRun(name, draft?.copyOf);
  const check = useQuery('models.check', { bundle: (draft && settled?.bundle) ?? bundle }, { keep: true });
  const [isSaving, setSaving] = useState(false);
  const undoOffer = useRef(0);
  function edit(next = bundle, files = draft?.files): void {
    dismissToast(undoOffer.current);
    drafts.set(name, { ...(draft ?? { base: stored?.version }), bundle: next, files });
  }
  async function rename(what: Nameable, from: string, to: string): Promise<void> {
    const next = await call('models.rename', { bundle, what, from, to });
    if (what.kind !== 'source') return edit(next);
    edit(
      next,
      draft?.files?.map((file) => (file.source === from ? { ...file, source: to } : file)),
    );
    updateParams({ source: to });
  }
  function discard(): void {
    drafts.discard(name);
    const action = draft && { label: 'Undo', run: () => drafts.set(name, draft) };
    undoOffer.current = toast(`Discarded the draft of ${name}`, { action });
  }
  const fault = check.problem ?? check.data?.fault;
  const placed = fault && faultOf(fault, bundle.model);
  function showFault(): void {
    flushSync(() => updateParams(placed?.shownOn ?? {}));
    document.querySelector('.model-fault')?.scrollIntoView({ block: 'center' });
  }
  // With no draft, a version that waits for approval is tried, so that its approver sees what its author saw.
  const tried = draft ? settled : stored?.awaitsApproval ? { bundle } : undefined;

  const detail = (
    <>
      <Select aria-label="Model" value={name} options={names} onChange={(model) => updateParams({ model })} />
      {draft ? <Badge tone="info">Draft</Badge> : stored && <Badge icon={null}>{versionName(stored.version)}</Badge>}
      {stored?.versions[0].awaitsApproval && (
        <Link onClick={() => updateParams({ tab: 'versions' })}>
          Version {stored.versions[0].version} awaits approval
        </Link>
      )}
    </>
  );
  const actions = (
    <>
      <MoreMenu bundle={bundle} taken={names} />
      <Button disabled={!draft} onClick={discard}>
        Discard
      </Button>
      <CommandButton title="Save" icon={Save} keys="mod+s" disabled={!draft} run={() => setSaving(true)} primary />
    </>
  );
  return (
    <Screen title="Models" detail={detail} actions={actions} fill>
      <div className="split">
        <FaultContext value={placed}>
          <RenameContext value={rename}>
            <Editor
              bundle={{ value: bundle, set: edit }}
              basis={{ files: draft?.files, run: last?.run }}
              functions={check.data?.functions ?? []}
              versions={stored?.versions ?? []}
              params={params}
            />
          </RenameContext>
        </FaultContext>
        <Preview
          last={last}
          draft={tried}
          fault={fault && inFormWords(fault, bundle.model)}
          onShowFault={placed && showFault}
        />
      </div>
      {isSaving && draft && (
        <SaveDialog
          draft={draft}
          stored={stored}
          onSaved={() => drafts.discard(name)}
          onClose={() => setSaving(false)}
        />
      )}
    </Screen>
  );
}

export function Models({ params }: { params: Shown & { model?: string } }): ReactNode {
  const list = useQuery('models.list', {});
  const drafts = useModelDrafts().all;
  const saved = list.data?.map(({ name }) => name) ?? [];
  const names = [...new Set([...saved, ...drafts.keys()])];
  const name = names.find((one) => one === params.model) ?? saved.at(0);
  const shown = useQuery('models.show', name !== undefined && saved.includes(name) ? { name } : undefined);
  const bundle = drafts.get(name ?? '')?.bundle ?? shown.data?.bundle;
  if (bundle) return <ModelScreen key={name} names={names} bundle={bundle} stored={shown.data} params={params} />;
  return (
    <Screen title="Models">
      <Loaded<unknown> query={list.data ? shown : list}>{() => null}</Loaded>
    </Screen>
  );
}
