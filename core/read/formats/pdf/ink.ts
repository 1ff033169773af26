import { AnnotationMode, OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/** What a page draws, with its text counted in characters. */
export interface Ink {
  seen: number;
  /** Drawn with no ink, or under a picture of the whole page, as character recognition does. */
  hidden: number;
  /** The share of the page that pictures cover. */
  pictured: number;
}

const PICTURES = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
const INKLESS_MODES = [3, 7];
const WHOLE_PAGE = 0.8;

const areaScale = (matrix: ArrayLike<number> | null): number =>
  matrix ? Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) : 1;

export async function inkOf(page: PDFPageProxy): Promise<Ink> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const [left, bottom, right, top] = page.view;
  const ink: Ink = { seen: 0, hidden: 0, pictured: 0 };
  let state = { scale: 1 / ((right - left) * (top - bottom)), isInkless: false, opacity: 1 };
  const saved: (typeof state)[] = [];
  for (const [index, operator] of fnArray.entries()) {
    const operands = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push({ ...state });
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operator === OPS.paintFormXObjectBegin) state.scale *= areaScale(operands[0]);
    else if (operator === OPS.transform) state.scale *= areaScale(operands);
    else if (operator === OPS.setTextRenderingMode) state.isInkless = INKLESS_MODES.includes(operands[0]);
    else if (operator === OPS.setGState)
      state.opacity = new Map<string, number>(operands[0]).get('ca') ?? state.opacity;
    else if (operator === OPS.showText)
      ink[state.isInkless || state.opacity === 0 ? 'hidden' : 'seen'] += operands[0].length;
    else if (PICTURES.includes(operator)) {
      ink.pictured += state.scale;
      if (state.scale > WHOLE_PAGE && state.opacity === 1) [ink.hidden, ink.seen] = [ink.hidden + ink.seen, 0];
    }
  }
  return ink;
}
