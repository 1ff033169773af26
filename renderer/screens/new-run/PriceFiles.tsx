import { Import } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { fileName } from '../../parts/files.ts';
import { useCommand } from '../../parts/hotkeys.ts';
import { Notice, ProblemNote } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { useAction } from '../../parts/use-action.ts';

/** Offers to import the price files that were dropped with the rest. */
export function PriceFiles({ paths, onImported }: { paths: string[]; onImported(paths: string[]): void }): ReactNode {
  const [warnings, setWarnings] = useState<string[]>([]);
  const action = useAction(async () => {
    const outcome = await call('prices.import', { files: paths }, { label: 'Importing prices' });
    const { imported, unchanged, rowsIn } = outcome;
    const known = unchanged.length > 0 ? `Imported before: ${unchanged.join(', ')}` : undefined;
    toast(`Imported ${counted(rowsIn, 'row')} of prices from ${counted(imported.length, 'file')}`, { detail: known });
    setWarnings(outcome.warnings);
    onImported(paths);
  });
  useCommand({ title: 'Import the prices', icon: Import, keys: 'i', run: action.run }, paths.length > 0);
  const button = (
    <Button variant="primary" icon={Import} keys="i" busy={action.busy} onClick={() => action.run()}>
      Import the prices
    </Button>
  );
  return (
    <>
      {paths.length > 0 && (
        <Notice actions={button}>Prices go into the workspace, for every run: {paths.map(fileName).join(', ')}.</Notice>
      )}
      <ProblemNote problem={action.problem} />
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}
