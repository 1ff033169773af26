import { useState, type ReactNode } from 'react';
import type { Done } from '../../../core/breaks/work.ts';
import { counted } from '../../../core/problem.ts';
import { showMoney } from '../../../core/values/display.ts';
import { call } from '../../shared/call.ts';
import { ConfirmDialog } from '../../shared/Dialog.tsx';
import { Field, Input } from '../../shared/inputs.tsx';
import { ProblemNote } from '../../shared/states.tsx';
import { toast } from '../../shared/toast.ts';
import { useQuery } from '../../shared/use-query.ts';
import { useWorkspace } from '../../shared/workspace.ts';
import { FixDialog } from './FixDialog.tsx';
import { PackageDialog } from './PackageDialog.tsx';
import type { Choice } from './params.ts';

export type Verb = 'note' | 'accept' | 'assign' | 'match' | 'unmatch' | 'fix' | 'package';

export interface Intent {
  verb: Verb;
  breaks: Choice;
  /** The current break, which a fix and an undo go by. */
  id: string;
}

export function report(verb: string, { breaks, warnings }: Done): void {
  toast(`${verb} ${counted(breaks, 'break')}`, {
    detail: warnings[0],
    tone: warnings.length > 0 ? 'warning' : undefined,
  });
}

function Dollars({ breaks }: { breaks: Choice }): ReactNode {
  const { data, problem } = useQuery('breaks.preview', { breaks, verb: 'note' }, { once: true });
  if (problem) return <ProblemNote problem={problem} />;
  return (
    <p className="muted">
      {data
        ? `${counted(data.count, 'break')}: ${showMoney(data.gross)} gross, ${showMoney(data.net, { signed: true })} net.`
        : '\u00a0'}
    </p>
  );
}

function AssignDialog({ breaks, people, onClose }: { breaks: Choice; people: string[]; onClose(): void }): ReactNode {
  const user = useWorkspace()?.user ?? '';
  const [name, setName] = useState(user);
  return (
    <ConfirmDialog
      title="Assign an owner"
      confirm="Assign"
      onConfirm={async () => report('Assigned', await call('breaks.set', { breaks, assignee: name.trim() || null }))}
      onClose={onClose}
    >
      <Dollars breaks={breaks} />
      <Field label="Owner" hint="Leave it empty for nobody.">
        <Input list="people" value={name} onChange={setName} />
      </Field>
      <datalist id="people">
        {people.map((person) => (
          <option key={person} value={person} />
        ))}
      </datalist>
    </ConfirmDialog>
  );
}

export function ActionDialog({
  intent: { verb, breaks, id },
  people,
  onClose,
}: {
  intent: Intent;
  people: string[];
  onClose(): void;
}): ReactNode {
  if (verb === 'fix') return <FixDialog id={id} onClose={onClose} />;
  if (verb === 'package') return <PackageDialog about={{ breaks }} onClose={onClose} />;
  if (verb === 'assign') return <AssignDialog breaks={breaks} people={people} onClose={onClose} />;
  const { done, send, ...wording } = {
    note: {
      title: 'Add a note',
      confirm: 'Add the note',
      reasonLabel: 'Note',
      done: 'Added the note to',
      send: (text: string) => call('breaks.note', { breaks, text }),
    },
    accept: {
      title: 'Accept',
      confirm: 'Accept',
      done: 'Accepted',
      send: (reason: string) => call('breaks.set', { breaks, state: 'accepted', reason }),
    },
    match: {
      title: 'Match by hand',
      confirm: 'Match',
      done: 'Matched',
      send: (reason: string) => call('breaks.match', { breaks, reason }),
    },
    unmatch: {
      title: 'Undo the match',
      confirm: 'Undo',
      done: 'Reopened',
      send: (reason: string) => call('breaks.unmatch', { id, reason }),
    },
  }[verb];
  return (
    <ConfirmDialog
      {...wording}
      reason="required"
      draft={`${verb} ${JSON.stringify(breaks)}`}
      onConfirm={async (text) => report(done, await send(text))}
      onClose={onClose}
    >
      {verb !== 'unmatch' && <Dollars breaks={breaks} />}
    </ConfirmDialog>
  );
}
