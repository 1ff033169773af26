import type { ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { placeInWords } from '../../../core/base/pdf.ts';
import { counted } from '../../../core/base/problem.ts';
import type { CitedRow } from '../../../core/recon/results/explain.ts';
import { Badge } from '../Badge.tsx';
import { PdfPlaces } from '../pdf/PdfPlaces.tsx';
import { ProblemNote } from '../states.tsx';
import { useQuery } from '../use-query.ts';
import '../../screens/results/results.css';

type Cited = Pick<CitedRow, 'source' | 'line'> & { origin: InputOf<'files.lines'>['origin']; carried?: boolean };

function FileLines({ rows }: { rows: Cited[] }): ReactNode {
  const [{ origin, source, carried }] = rows;
  const lines = rows.map(({ line }) => line);
  const { data, problem } = useQuery('files.lines', { origin, lines });
  const isPdf = origin.format === 'pdf';
  return (
    <div className="stack tight">
      <div className="row small">
        <strong>{source}</strong>
        <span className="muted truncate" title={`SHA-256 ${origin.sha256}`}>
          {[origin.name, origin.member].filter(Boolean).join('/')}
        </span>
        {carried && (
          <Badge tone="info" icon={null}>
            Earlier date
          </Badge>
        )}
      </div>
      <ProblemNote problem={problem} />
      {!problem && (
        <div className="source-lines" title={data?.header.join(', ')}>
          {(data?.lines ?? rows).map((row) => (
            <pre key={row.line} data-line={isPdf ? placeInWords(row.line) : row.line}>
              {'text' in row ? row.text : ' '}
            </pre>
          ))}
        </div>
      )}
      {isPdf && !problem && <PdfPlaces origin={origin} lines={lines} />}
    </div>
  );
}

/** Rows as their files have them, from the bytes that the workspace keeps. */
export function SourceRows({ rows, all }: { rows: readonly Cited[]; all: number }): ReactNode {
  const files = Map.groupBy(rows, ({ source, origin }) => `${source} ${origin.sha256} ${origin.member}`);
  return (
    <section className="stack candidate" aria-label="Source lines">
      <h3 className="eyebrow">Source lines</h3>
      {[...files].map(([key, own]) => (
        <FileLines key={key} rows={own} />
      ))}
      {all > rows.length && <p className="muted small">And {counted(all - rows.length, 'more row')}.</p>}
    </section>
  );
}
