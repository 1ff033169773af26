import { ChevronDown, Copy, Download, FilePlus2, FileUp, Wand2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { pickFile, pickFiles, pickFolder, toastSaved } from '../../parts/files.ts';
import { Menu } from '../../parts/Menu.tsx';
import { navigate } from '../../parts/navigation.ts';
import { NameDialog } from './boxes.tsx';
import { useModelDrafts } from '../../parts/models/drafts.ts';
import { emptyModel } from './shapes.ts';

/** The ways to begin a model, and to take one in or out as a file. */
export function MoreMenu({ bundle, taken }: { bundle: ModelBundle; taken: string[] }): ReactNode {
  const drafts = useModelDrafts();
  const [naming, setNaming] = useState<'a copy' | 'a model'>();
  async function propose(): Promise<void> {
    const paths = await pickFiles("Your file and the other side's");
    if (paths.length > 0) navigate('new-run', { paths, isNewModel: true });
  }
  async function read(): Promise<void> {
    const file = await pickFile('A model file', [{ name: 'Model', extensions: ['json'] }]);
    if (file !== undefined) drafts.open(await call('models.read', { file }));
  }
  async function write(): Promise<void> {
    const out = await pickFolder('A folder for the model and its scripts', bundle.model.name);
    if (out !== undefined) toastSaved(await call('models.export', { bundle, out }));
  }
  const begin = (name: string): void =>
    naming === 'a copy'
      ? drafts.open({ ...bundle, model: { ...bundle.model, name } }, undefined, bundle.model.name)
      : drafts.open({ model: emptyModel(name), scripts: [] });
  return (
    <>
      <Menu
        items={[
          { title: 'Proposed from two files', icon: Wand2, run: propose },
          { title: 'A copy of this one', icon: Copy, run: () => setNaming('a copy') },
          { title: 'An empty one', icon: FilePlus2, run: () => setNaming('a model') },
          { title: 'From a model file', icon: FileUp, run: read },
          'line',
          { title: 'Export this one as a file', icon: Download, run: write },
        ]}
      >
        <Button>
          New model <ChevronDown />
        </Button>
      </Menu>
      {naming && <NameDialog what={naming} taken={taken} onName={begin} onClose={() => setNaming(undefined)} />}
    </>
  );
}
