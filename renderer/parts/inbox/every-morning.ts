import type { InputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { bridge } from '../bridge.ts';
import { call } from '../call.ts';
import { navigate } from '../navigation.ts';
import { toast } from '../toast.ts';
import { sweepNow } from './sweeps.ts';

/** A browser sends copies of files, so it cannot say which folder they lie in. */
export const canChooseFolders = bridge.kind === 'desktop';

export const USUAL_DUE = '07:00';

/** Adds the rules that files like these need. */
export async function doEveryMorning(from: InputOf<'inbox.propose'>, due: string): Promise<void> {
  const proposed = await call('inbox.propose', from);
  if (proposed.length === 0) return void toast('The inbox takes these files already');
  const rules = await call('inbox.add', {
    run: from.run,
    rules: proposed.map((rule) => ({ ...rule, due: due || undefined })),
  });
  toast(
    `The inbox has ${counted(rules.length, 'new rule')}${rules[0].awaitsApproval ? ', for a second person to approve' : ''}`,
    {
      detail: rules.map(({ match }) => match).join(', '),
      action: { label: 'Open', run: () => navigate('inbox', { tab: 'rules' }) },
    },
  );
  void sweepNow();
}
