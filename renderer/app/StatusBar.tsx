import { Database } from 'lucide-react';
import type { ReactNode } from 'react';
import { describe } from '../../core/base/problem.ts';
import { Badge } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { useJobs } from '../parts/jobs.ts';
import { JobProgress } from '../parts/states.tsx';
import { useWorkspaceState } from '../parts/workspace.ts';
import { ACTIONS } from './commands.ts';
import { WIDGETS } from './screens.ts';

export function StatusBar(): ReactNode {
  const { info, problem } = useWorkspaceState();
  const { jobs } = useJobs();
  return (
    <footer className="status-bar">
      <span className="row grow">
        <Database />
        <span className="truncate">{info?.path ?? problem?.file}</span>
        {problem && (
          <Badge tone="critical" title={describe(problem)}>
            {problem.cause}
          </Badge>
        )}
      </span>
      {jobs.map((job) => (
        <JobProgress key={job.id} job={job} />
      ))}
      {WIDGETS.map((widget, place) => (
        <widget.component key={place} />
      ))}
      <Button variant="ghost" compact keys="?" onClick={ACTIONS.help}>
        Keys
      </Button>
    </footer>
  );
}
