import { headerKey } from '../rows/header.ts';
import { PROFILE_SOURCES, PROFILES, type Profile, type ProfileSource } from './catalogue.ts';

/** A profile as the import step shows it. */
export interface ProfileSummary extends Pick<Profile, 'name' | 'title' | 'basis' | 'checkedAgainst'> {
  /** Only a starting set of column names, which the user must check against the file. */
  isStartingSet: boolean;
  /** A model's source for its files. `{"like": name}` stands for the same. */
  source: ProfileSource;
}

const summarize = ({ name, title, basis, checkedAgainst }: Profile): ProfileSummary => ({
  name,
  title,
  basis,
  checkedAgainst,
  isStartingSet: basis === 'names',
  source: PROFILE_SOURCES.get(name) ?? {},
});

export const PROFILE_SUMMARIES: readonly ProfileSummary[] = PROFILES.map(summarize);

export const summaryOf = (name: string): ProfileSummary | undefined =>
  PROFILE_SUMMARIES.find((summary) => summary.name === name);

/** The starting sets whose needed columns these headers all have, those that name the most first. */
export function fittingNames(headers: readonly string[]): ProfileSummary[] {
  const keys = new Set(headers.map(headerKey));
  const scored = PROFILES.filter(({ reader }) => !reader).flatMap((profile) => {
    const [missing = [], found = []] = [false, true].map((isThere) =>
      Object.entries(profile.columns).filter(
        ([name, { from }]) => [name, ...from].some((header) => keys.has(headerKey(header))) === isThere,
      ),
    );
    return missing.some(([, { required }]) => required) ? [] : { profile, score: found.length };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ profile }) => summarize(profile));
}
