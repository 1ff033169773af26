import { navigate, useNavigation, type Place } from './navigation.ts';
import { useWorkspaceState } from './workspace.ts';

/**
 * Ties the screens to a browser's Back, Forward and Reload. An entry of its history holds only the number of a visit,
 * because browsers ration changes to entries, and a screen's params change at every key.
 */

const KEY = 'tieout.places';

interface Kept {
  workspace?: string;
  /** Oldest first, with those that Forward leads to. */
  places: Place[];
}

const workspacePath = (): string | undefined => useWorkspaceState.getState().info?.path;

export function followBrowserHistory(): void {
  const kept: Kept = JSON.parse(sessionStorage.getItem(KEY) ?? '{"places":[]}');
  let places = kept.workspace === workspacePath() ? kept.places : [];

  function showEntry(): boolean {
    const at = places.findIndex(({ visit }) => visit === history.state);
    if (at >= 0) useNavigation.setState({ place: places[at], trail: places.slice(0, at) });
    return at >= 0;
  }
  function record(): void {
    const { place, trail } = useNavigation.getState();
    const at = places.findIndex(({ visit }) => visit === place.visit);
    if (at < 0) history[location.hash ? 'replaceState' : 'pushState'](place.visit, '');
    places = at < 0 ? [...trail, place] : places.with(at, place);
    sessionStorage.setItem(KEY, JSON.stringify({ workspace: workspacePath(), places } satisfies Kept));
  }

  showEntry();
  record();
  useNavigation.subscribe(({ place }, before) => {
    const isOwnBack = place.visit < before.place.visit && history.state === before.place.visit;
    if (isOwnBack) history.back();
    record();
  });
  window.addEventListener('popstate', () => {
    const { screen, params } = useNavigation.getState().place;
    // A newly pasted address has made an entry, which the screen on show takes over.
    if (location.hash) navigate(screen, params);
    // An entry from before the first screen, or of another workspace, has nothing to show.
    else if (!showEntry()) history.forward();
  });
}
