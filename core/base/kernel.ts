import { readFileSync } from 'node:fs';

/** The built modules are in `dist/kernels`, whether this file runs from source or from `dist/node`. */
const FOLDER = import.meta.url.endsWith('.ts') ? '../../dist/kernels' : '../kernels';

const modules = new Map<string, WebAssembly.Module>();

/** A constant or a variable that a kernel exports. */
export interface Exported {
  readonly value: number;
}

/** A new instance of the WebAssembly that `kernels/NAME` is compiled to, with a memory of its own. */
export function startKernel<Exports>(
  name: string,
  imports?: WebAssembly.Imports,
): Exports & { memory: WebAssembly.Memory } {
  const module =
    modules.get(name) ?? new WebAssembly.Module(readFileSync(new URL(`${FOLDER}/${name}.wasm`, import.meta.url)));
  modules.set(name, module);
  return new WebAssembly.Instance(module, imports).exports as Exports & { memory: WebAssembly.Memory };
}
