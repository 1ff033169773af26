import type { GridApi, IGetRowsParams } from 'ag-grid-community';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { problemOf, type Problem } from '../../../core/base/problem.ts';
import type { Page, View } from '../../../core/present/views/view.ts';
import { useRevision } from '../call.ts';
import { holdKeys, useKeysHeld } from '../type-ahead.ts';
import { rowsOf, type FetchPage, type Row } from './types.ts';

export const BLOCK_ROWS = 100;

interface Pages<P> {
  /** The first page of the last view that was answered. */
  page: P | undefined;
  problem: Problem | undefined;
  loading: boolean;
}

/**
 * Feeds the grid. The old rows stay until the first page of the new view is here, so nothing flickers;
 * after a change to the workspace, the rows are replaced where they stand.
 */
export function usePages<P extends Page>(
  api: GridApi<Row<P>> | undefined,
  fetchPage: FetchPage<P>,
  view: View,
  source: unknown,
  onFirstPage: (page: P, isNewView: boolean) => void,
): Pages<P> {
  const revision = useRevision();
  const question = JSON.stringify([source, view]);
  const [state, setState] = useState<{ question?: string; revision?: number; page?: P; problem?: Problem }>({});
  const installed = useRef<{ question: string; first: P }>(null);

  const fail = (error: unknown): void => setState(({ page }) => ({ question, page, problem: problemOf(error) }));
  const fetchFirst = useEffectEvent(() => fetchPage(view, 0, BLOCK_ROWS));
  const failFirst = useEffectEvent(fail);

  const show = useEffectEvent((grid: GridApi<Row<P>>, page: P) => {
    setState({ question, revision, page });
    if (installed.current?.question === question) {
      installed.current.first = page;
      onFirstPage(page, false);
      grid.setRowCount(page.shown, true);
      grid.refreshInfiniteCache();
      return;
    }
    const own = (installed.current = { question, first: page });
    async function getRows({ startRow, successCallback, failCallback }: IGetRowsParams): Promise<void> {
      // When the focused row was the last and has gone, AG Grid looks for the one before the first.
      if (startRow < 0) return successCallback([], own.first.shown);
      const release = holdKeys();
      try {
        const block = await (startRow === 0 ? own.first : fetchPage(view, startRow, BLOCK_ROWS));
        successCallback(rowsOf(block, startRow), block.shown);
      } catch (error) {
        failCallback();
        if (installed.current === own) fail(error);
      } finally {
        release();
      }
    }
    if (grid.getDisplayedRowCount() > 0) grid.ensureIndexVisible(0);
    grid.setGridOption('datasource', { getRows });
    grid.setRowCount(page.shown, true);
    onFirstPage(page, true);
  });

  useEffect(() => {
    if (!api) return undefined;
    let isWanted = true;
    fetchFirst().then(
      (page) => isWanted && show(api, page),
      (error: unknown) => isWanted && failFirst(error),
    );
    return () => void (isWanted = false);
  }, [api, question, revision]);

  const loading = state.question !== question;
  useKeysHeld(loading || (!state.problem && state.revision !== revision));
  return { page: state.page, problem: state.problem, loading };
}
