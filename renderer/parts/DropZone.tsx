import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { pickFiles, useFileDrop } from './files.ts';
import { attempt } from './toast.ts';

interface Props {
  title: string;
  hint?: ReactNode;
  onFiles(paths: string[]): unknown;
}

/** Takes files by drop, or by a click that opens the file dialog. */
export function DropZone({ title, hint = 'Drop files here, or click to choose them', onFiles }: Props): ReactNode {
  const { over, dropProps } = useFileDrop(onFiles);
  async function choose(): Promise<void> {
    const paths = await pickFiles(title);
    if (paths.length > 0) await onFiles(paths);
  }
  return (
    <button
      type="button"
      className={over ? 'drop-zone over' : 'drop-zone'}
      onClick={() => attempt(choose)}
      {...dropProps}
    >
      <FileUp />
      <strong>{title}</strong>
      <span className="muted small">{hint}</span>
    </button>
  );
}
