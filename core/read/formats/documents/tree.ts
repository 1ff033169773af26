import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { IntList } from '../../../base/tables/arrays.ts';
import { TextBuilder } from '../../../base/tables/text-builder.ts';
import { keptText } from '../kept-text.ts';

/** All of a document's elements, or JSON objects, that have one path. */
export interface ElementSet {
  name: string;
  parent: ElementSet | undefined;
  /** The names from the root down to this one. */
  path: string[];
  children: Map<string, ElementSet>;
  values: Map<string, Values>;
  /** Some parent has several, or holds them in a JSON array. */
  repeats: boolean;
  /** For each element: its parent's index, its line, and where in the line it starts. */
  parents: IntList;
  lines: IntList;
  columns: IntList;
}

/** All the values of one attribute, plain child or key of a shape. */
export interface Values {
  shape: ElementSet;
  /** The shape's path and the value's name; only the first, for an element's own text. */
  path: string[];
  /** For each value, the index of its element. */
  owners: IntList;
  /** The code is negated for a JSON number. */
  texts: TextBuilder;
}

/** What a parser tells of a document, in order. */
export interface TreeListener {
  open(name: string, line: number, column: number, isListed?: boolean): void;
  /** With no name, the open element's own text. */
  value(name: string | undefined, text: string, isNumber?: boolean): void;
  close(): void;
  /** A JSON array opens or closes. */
  list?(name: string, isOpening: boolean): void;
}

const newShape = (name: string, parent: ElementSet | undefined): ElementSet => ({
  name,
  parent,
  path: parent ? [...parent.path, name] : [],
  children: new Map(),
  values: new Map(),
  repeats: false,
  parents: new IntList(),
  lines: new IntList(),
  columns: new IntList(),
});

/** No name can be this. */
const OWN_TEXT = '\ud800';

/** An XML or JSON document as columns, which take a small part of the memory that a tree of objects would. */
export class Tree implements TreeListener {
  readonly shapes: ElementSet[] = [];
  readonly values: Values[] = [];
  /** The document as written, if it was asked for. */
  text = '';
  readonly #file: string;
  #open = newShape('', undefined);
  #line = 1;

  constructor(file: string) {
    this.#file = file;
    this.#open.parents.push(-1);
  }

  open(name: string, line: number, column: number, isListed = false): void {
    const parent = this.#open;
    this.#line = line;
    let shape = parent.children.get(name);
    if (!shape) {
      this.#checkNames();
      parent.children.set(name, (shape = newShape(name, parent)));
      this.shapes.push(shape);
    }
    const { parents } = shape;
    if (parents.length === LIMITS.rows) pastLimit('rows', this.#file, line);
    shape.repeats ||=
      isListed || (parents.length > 0 && parents.items[parents.length - 1] === parent.parents.length - 1);
    parents.push(parent.parents.length - 1);
    shape.lines.push(line);
    shape.columns.push(column);
    this.#open = shape;
  }

  value(name: string | undefined, text: string, isNumber = false): void {
    const shape = this.#open;
    let values = shape.values.get(name ?? OWN_TEXT);
    if (!values) {
      this.#checkNames();
      const path = name === undefined ? shape.path : [...shape.path, name];
      shape.values.set(name ?? OWN_TEXT, (values = { shape, path, owners: new IntList(), texts: new TextBuilder() }));
      this.values.push(values);
    }
    if (text.length > LIMITS.cellBytes) pastLimit('cellBytes', this.#file, this.#line);
    if (values.owners.length === LIMITS.rows) pastLimit('rows', this.#file, this.#line);
    values.owners.push(shape.parents.length - 1);
    const code = values.texts.codeOf(keptText(text));
    values.texts.addCode(isNumber ? -code : code);
  }

  close(): void {
    this.#open = this.#open.parent ?? this.#open;
  }

  #checkNames(): void {
    if (this.shapes.length + this.values.length === LIMITS.names) pastLimit('names', this.#file, this.#line);
  }
}
