import { useId, type ReactNode } from 'react';
import { LINES_A_PAGE } from '../../../core/base/pdf.ts';
import { Badge } from '../Badge.tsx';
import { Input } from '../inputs.tsx';
import { withOrWithout, type Correcting, type PdfReview } from './review.ts';

type PageRow = PdfReview['rows'][number];

interface Props extends Correcting {
  rows: readonly PageRow[];
  /** Names to offer for a column. */
  fields: readonly string[];
  current: number | undefined;
  onPoint(line: number): void;
}

/** One page's rows as they are read, under the names of their columns. */
export function PageRows({ review, layout, correct, rows, fields, current, onPoint }: Props): ReactNode {
  const { titles, doubts } = review;
  const names = new Map(layout.names);
  const offered = useId();
  const isCorrected = ({ shape }: PageRow): boolean => [...layout.skipped, ...layout.kept].includes(shape);
  const say = ({ shape }: PageRow, word?: 'skipped' | 'kept'): void =>
    correct({
      skipped: withOrWithout(layout.skipped, shape, word === 'skipped'),
      kept: withOrWithout(layout.kept, shape, word === 'kept'),
    });
  function otherRow(row: PageRow): ReactNode {
    const isDoubted = doubts.some(({ line }) => line === row.line);
    return (
      <td colSpan={titles.length} className="muted">
        {row.kind === 'total' && (
          <Badge tone={isDoubted ? 'critical' : 'good'}>{isDoubted ? 'Differs' : 'Agrees'}</Badge>
        )}{' '}
        {row.text}{' '}
        {isDoubted && (
          <button type="button" className="pdf-link" onClick={() => say(row, 'skipped')}>
            Not a total of these lines
          </button>
        )}
      </td>
    );
  }
  return (
    <div className="pdf-rows">
      <datalist id={offered}>
        {fields.map((field) => (
          <option key={field} value={field} />
        ))}
      </datalist>
      <table className="table" aria-label="Lines as read">
        <thead>
          <tr>
            <th scope="col">Line</th>
            {titles.map((title) => (
              <th key={title} scope="col">
                <Input
                  aria-label={`Name of the column ${title}`}
                  title={`Printed as "${title}". Type or choose the field that it is.`}
                  list={offered}
                  placeholder={title}
                  value={names.get(title) ?? ''}
                  onChange={(name) => correct({ names: [...new Map(names).set(title, name)] })}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.line}
              aria-current={row.line === current}
              onPointerEnter={() => onPoint(row.line)}
              onFocus={() => onPoint(row.line)}
            >
              <td>
                <label className="checkbox">
                  <input
                    type="checkbox"
                    aria-label={`Is a line: ${row.text}`}
                    checked={row.kind === 'line'}
                    onChange={() => say(row, isCorrected(row) ? undefined : row.kind === 'line' ? 'skipped' : 'kept')}
                  />
                  {row.line % LINES_A_PAGE}
                </label>
              </td>
              {row.cells?.map((cell, at) => (
                <td key={at} className={review.numeric.includes(titles[at]) ? 'num' : undefined}>
                  {cell}
                </td>
              )) ?? otherRow(row)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
