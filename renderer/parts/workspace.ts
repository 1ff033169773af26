import { create } from 'zustand';
import type { OutputOf } from '../../core/app/map.ts';
import type { Problem } from '../../core/base/problem.ts';

export type WorkspaceInfo = OutputOf<'workspace.info'>;

/** The frame keeps this current. There is a problem while the workspace cannot be read. */
export const useWorkspaceState = create<{ info?: WorkspaceInfo; problem?: Problem }>(() => ({}));

/** The open workspace and who is using it. */
export const useWorkspace = (): WorkspaceInfo | undefined => useWorkspaceState(({ info }) => info);
