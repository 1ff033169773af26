import type { ReactNode } from 'react';
import { Link } from '../Button.tsx';
import { navigate } from '../navigation.ts';
import { Notice } from '../states.tsx';
import { useQuery } from '../use-query.ts';

/** Model versions and changes to the ledger's controls that wait for a second person. Nothing, if none does. */
export function PendingChanges({ className }: { className?: string }): ReactNode {
  const versions = useQuery('models.pending', {}).data ?? [];
  const proposals = useQuery('controls.show', {}).data?.proposals ?? [];
  const links = [
    ...versions.map(({ name, version }) => ({
      text: `Version ${version} of ${name}`,
      open: () => navigate('models', { model: name, tab: 'versions' }),
    })),
    ...proposals.map(({ summary }) => ({ text: summary, open: () => navigate('ledger', { tab: 'controls' }) })),
  ];
  return (
    links.length > 0 && (
      <div className={className}>
        <Notice tone="warning">
          <span className="row wrap">
            Waiting for a second person:
            {links.map(({ text, open }, place) => (
              <Link key={place} onClick={open}>
                {text}
              </Link>
            ))}
          </span>
        </Notice>
      </div>
    )
  );
}
