import { create } from 'zustand';

export type ScreenId =
  | 'start'
  | 'today'
  | 'inbox'
  | 'new-run'
  | 'results'
  | 'breaks'
  | 'search'
  | 'models'
  | 'checkout'
  | 'approvals'
  | 'ledger'
  | 'disputes'
  | 'month-end'
  | 'prices'
  | 'audit';

/** Plain data that says what a screen shows. */
export type Params = object;

export interface Place {
  screen: ScreenId;
  params: Params;
  /** Differs for each arrival, so that the screen starts afresh from its params. */
  visit: number;
}

const MOST_STEPS_BACK = 50;
/** From the clock, so that visits after a reload come after those that a browser remembers. */
let lastVisit = Date.now();

export const useNavigation = create<{ place: Place; trail: Place[] }>(() => ({
  place: { screen: 'start', params: {}, visit: 0 },
  trail: [],
}));

export function navigate(screen: ScreenId, params: Params = {}): void {
  useNavigation.setState(({ place, trail }) => ({
    place: { screen, params, visit: ++lastVisit },
    trail: [...trail, place].slice(-MOST_STEPS_BACK),
  }));
}

/** Goes to a screen as the user last left it. From that screen itself, goes to its beginning. */
export function returnTo(screen: ScreenId): void {
  const { place, trail } = useNavigation.getState();
  navigate(screen, place.screen === screen ? {} : trail.findLast((earlier) => earlier.screen === screen)?.params);
}

/** Merges into the current screen's params without a step in the history, so that coming back finds them again. */
export function updateParams(params: Params): void {
  useNavigation.setState(({ place }) => ({ place: { ...place, params: { ...place.params, ...params } } }));
}

export function back(): void {
  useNavigation.setState(({ place, trail }) => ({ place: trail.at(-1) ?? place, trail: trail.slice(0, -1) }));
}

/** Starts a new history, as when another workspace opens. */
export function restartAt(screen: ScreenId): void {
  useNavigation.setState({ place: { screen, params: {}, visit: ++lastVisit }, trail: [] });
}
