import type { ReactNode } from 'react';
import type { ProfileSummary } from '../../../core/read/profiles/summaries.ts';
import { Notice } from '../states.tsx';

/** Says how far a vendor's profile can be trusted. */
export const ProfileNote = ({ profile }: { profile: ProfileSummary | undefined }): ReactNode =>
  profile && (
    <Notice tone={profile.isStartingSet ? 'warning' : 'info'}>
      <strong>{profile.title}</strong>
      {profile.isStartingSet
        ? " is only a starting set of column names, not the vendor's layout. Check every column against your file. "
        : '. '}
      <span className="muted">{profile.checkedAgainst}</span>
    </Notice>
  );
