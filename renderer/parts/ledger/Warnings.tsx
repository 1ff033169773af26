import type { ReactNode } from 'react';
import { Notice } from '../states.tsx';

const MOST_SHOWN = 30;

export const Warnings = ({ warnings }: { warnings: string[] }): ReactNode => (
  <>
    {warnings.slice(0, MOST_SHOWN).map((warning, place) => (
      <Notice key={place} tone="warning">
        {warning}
      </Notice>
    ))}
    {warnings.length > MOST_SHOWN && <p className="muted">And {warnings.length - MOST_SHOWN} more.</p>}
  </>
);
