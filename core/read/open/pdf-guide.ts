import { bytesOf, isPdf, type SourceFile } from '../../base/files/source-file.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Gives a PDF what the workspace remembers about reading it, so that every command reads it alike. */
export async function withPdfGuide(workspace: Workspace, file: SourceFile): Promise<SourceFile> {
  if (file.size === 0 || file.size > LIMITS.pdfBytes || !workspace.exists) return file;
  const { value: head } = await bytesOf(file).next();
  if (!isPdf(head)) return file;
  const guide = await (await import('../formats/pdf/kept-guides.ts')).keptGuide(workspace.db, file);
  return guide ? { ...file, guide: JSON.stringify(guide) } : file;
}
