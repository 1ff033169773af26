import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands';
import { Annotation, Compartment, Prec, Transaction, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, placeholder as showPlaceholder, tooltips } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { completionsAt, TOKENS, usageAt, type CallUsage, type FormulaWords } from './language.ts';

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  words: FormulaWords;
  /** The id of the fault's words, and the character that they are about, from 0. */
  fault: { id: string; at?: number } | undefined;
  onChange: (formula: string) => void;
  onFocus: () => void;
  onUsage: (usage: CallUsage | undefined) => void;
}

const fromOutside = Annotation.define<boolean>();

const colours = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const text = doc.toString();
  return Decoration.set(
    [...text.matchAll(TOKENS)].flatMap(({ 0: token, index }) => {
      const end = index + token.length;
      const kind = /^["\d.]/.test(token) ? 'constant' : text[end] === '(' && /^\p{L}/u.test(token) && 'function';
      return kind ? Decoration.mark({ class: `formula-${kind}` }).range(index, end) : [];
    }),
  );
});

/** Marks the token at a character. A fault past the end, where something is missing, is marked on the last. */
const faultMark = (at: number): Extension =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const tokens = [...doc.toString().matchAll(TOKENS)];
    const found = tokens.find(({ 0: token, index }) => index + token.length > at) ?? tokens.at(-1);
    return Decoration.set(
      found ? Decoration.mark({ class: 'formula-wrong' }).range(found.index, found.index + found[0].length) : [],
    );
  });

export default function FormulaInput(props: Props): ReactNode {
  const { label, value, placeholder = '', fault } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const [changing] = useState(() => new Compartment());
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest().value,
      extensions: [
        changing.of([]),
        colours,
        history(),
        EditorView.lineWrapping,
        // A card would clip the list.
        tooltips({ parent: parent.current?.closest('main') ?? document.body }),
        autocompletion({
          override: [(context) => completionsAt(context, latest().words)],
          activateOnCompletion: ({ label: name }) => name === 'LOOKUP',
          activateOnTypingDelay: 0,
          interactionDelay: 0,
          icons: false,
          tooltipClass: () => 'formula-list',
        }),
        Prec.high(
          keymap.of([
            { key: 'Tab', run: acceptCompletion },
            { key: 'Alt-Enter', run: insertNewline },
            { key: 'Enter', run: () => true, shift: insertNewline },
          ]),
        ),
        keymap.of([...standardKeymap, ...historyKeymap]),
        EditorView.domEventHandlers({ focus: () => latest().onFocus() }),
        EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, transactions, state }) => {
          const { onChange, onUsage, words } = latest();
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) onChange(state.doc.toString());
          if (docChanged || selectionSet || focusChanged)
            onUsage(usageAt(state.sliceDoc(0, state.selection.main.head), words));
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [changing]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== latest().value)
      view.current?.dispatch({
        changes: { from: 0, to: doc.length, insert: latest().value },
        annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
      });
  }, [value]);

  const { id, at } = fault ?? {};
  useEffect(() => {
    const attributes = {
      'aria-label': label,
      'aria-invalid': String(id !== undefined),
      ...(id && { 'aria-describedby': id }),
    };
    view.current?.dispatch({
      effects: changing.reconfigure([
        EditorView.contentAttributes.of(attributes),
        showPlaceholder(placeholder),
        at === undefined ? [] : faultMark(at),
      ]),
    });
  }, [changing, label, placeholder, id, at]);

  return <div ref={parent} className="formula-input" />;
}
