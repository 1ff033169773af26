import type { ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import type { Coverage } from '../../../core/engine/matching/grain/verdicts.ts';
import { Link } from '../Button.tsx';

/** How much of the statement a run compared. `onUnchecked` opens the lines that it left out. */
export function CoverageNote({
  coverage,
  onUnchecked,
}: {
  coverage: Coverage | undefined;
  onUnchecked(): void;
}): ReactNode {
  if (!coverage) return null;
  const unchecked = `${showMoney(coverage.unchecked)} not checked`;
  return (
    <span className="muted" title="The statement's lines, added up without their signs">
      Coverage: {showMoney(coverage.checked)} checked,{' '}
      {coverage.unchecked === '0.00' ? unchecked : <Link onClick={onUnchecked}>{unchecked}</Link>}
    </span>
  );
}
