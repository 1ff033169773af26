import type { Command } from 'commander';
import type { Progress, Session } from '../core/store/command.ts';
import type { Core } from '../core/app/execute.ts';
import type { Call } from '../core/app/map.ts';
import { defaultWorkspace, loginName } from '../core/app/user-data/defaults.ts';
import { Refusal } from '../core/base/problem.ts';
import { askSecret } from './secret.ts';
import { printable } from './text-table.ts';

export interface GlobalOptions {
  workspace?: string;
  user?: string;
  json?: boolean;
  encoding?: string[];
  dateOrder?: string[];
  decimal?: string[];
  sheet?: string[];
}

async function progressBar(): Promise<{ show(progress: Progress): void; stop(): void }> {
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {step}',
    clearOnComplete: true,
    linewrap: null,
    barsize: 24,
  });
  return {
    show: ({ step, share }) => (bar.isActive ? bar.update(share, { step }) : bar.start(1, share, { step })),
    stop: () => bar.stop(),
  };
}

/** What a command-line action has to work with: the core, the options for every command, and the two output streams. */
export class Terminal {
  readonly #program: Command;
  #core: Core | undefined;

  constructor(program: Command) {
    this.#program = program;
  }

  get options(): GlobalOptions {
    return this.#program.opts<GlobalOptions>();
  }

  newSession(): Session {
    const { workspace, user } = this.options;
    return {
      workspacePath: workspace ?? defaultWorkspace(),
      credentials: { user: user ?? loginName(), passphrase: process.env.TIEOUT_PASSPHRASE },
      grants: 'any',
    };
  }

  readonly call: Call = async (name, input) => {
    const core = (this.#core ??= new (await import('../core/app/execute.ts')).Core(this.newSession()));
    try {
      return (await this.#execute(core, name, input)) as never;
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.code === 'account.signIn' && process.stdin.isTTY)) throw error;
      core.session.credentials.passphrase = await askSecret(`Passphrase for ${core.session.credentials.user}: `);
      return (await this.#execute(core, name, input)) as never;
    }
  };

  /** Prints a command's result: as JSON under `--json`, else as `forPeople` words it. */
  print<T>(value: T, forPeople: (value: T) => string): void {
    process.stdout.write(`${this.options.json ? JSON.stringify(value, null, 2) : printable(forPeople(value))}\n`);
  }

  warn(warnings: readonly string[]): void {
    for (const warning of warnings) process.stderr.write(`Warning: ${printable(warning)}\n`);
  }

  close(): void {
    const missed = this.#core?.missedWorkspace;
    if (missed && !process.exitCode) this.warn([`The workspace ${missed} is missing or empty.`]);
    this.#core?.close();
  }

  async #execute(core: Core, name: string, input: unknown): Promise<unknown> {
    const bar = process.stderr.isTTY ? await progressBar() : undefined;
    try {
      return await core.execute(name, input, { onProgress: bar?.show });
    } finally {
      bar?.stop();
    }
  }
}
