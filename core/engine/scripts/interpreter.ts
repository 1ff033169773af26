import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import variant from '@jitl/quickjs-singlefile-mjs-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle } from 'quickjs-emscripten-core';
import { LIMITS } from '../../base/limits.ts';
import { messageOf } from '../../base/problem.ts';
import { installGuest, type Guest } from './guest.ts';
import { type Reply, type ScriptOrder } from './protocol.ts';

/** About 1,500 nested calls, which is well inside the thread's own stack. */
const STACK_BYTES = 256 * 1024;
const PAGES = LIMITS.scriptMebibytes * 16;
/** Room for the product of three 30-digit values. */
const DECIMAL_SETUP = 'delete Decimal.noConflict; Decimal.set({ precision: 100 });';

interface Events {
  onProgress(): void;
  /** Called at once, since a script can catch the error that follows and carry on. */
  onOutOfMemory(): void;
}

/** QuickJS, compiled to WebAssembly, with decimal.js and the guest loaded. It is never freed: its thread ends. */
export async function openInterpreter(events: Events): Promise<(request: ScriptOrder) => Reply<unknown>> {
  // The system commits pages only as they are touched. With all of them given at the start, to grow is to pass the cap.
  const wasmMemory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  wasmMemory.grow = () => {
    events.onOutOfMemory();
    throw new RangeError('out of memory');
  };
  const vm = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newContext();
  vm.runtime.setMaxStackSize(STACK_BYTES);

  const decimalSource = readFileSync(createRequire(import.meta.url).resolve('decimal.js/decimal.js'), 'utf8');
  vm.evalCode(decimalSource + DECIMAL_SETUP, 'decimal.js').unwrap();
  const install = vm.evalCode(`"use strict"; (${String(installGuest)})`, 'tieout').unwrap();
  const guest = vm.callFunction(install, vm.undefined, vm.newFunction('progress', events.onProgress)).unwrap();

  function threw(error: QuickJSHandle): Reply<never> {
    const dumped: unknown = vm.dump(error);
    const { name, message, stack = '' } = Object(dumped);
    return {
      fault: { kind: 'threw', message: message ? `${name}: ${message}` : String(dumped), stack: String(stack) },
    };
  }

  function ask(method: keyof Guest, text: string): Reply<unknown> {
    const result = vm.newString(text).consume((argument) => vm.callMethod(guest, method, [argument]));
    return result.error ? threw(result.error) : JSON.parse(result.value.consume((reply) => vm.getString(reply)));
  }

  return (request) => {
    try {
      if ('batch' in request) return ask('run', JSON.stringify(request.batch));
      const { error } = vm.evalCode(request.load.text, request.load.name, { type: 'global' });
      return error ? threw(error) : ask('registrations', '');
    } catch (error) {
      // Deep recursion inside the interpreter's own code overflows the thread's stack instead of the script's.
      return { fault: { kind: 'threw', message: messageOf(error), stack: '' } };
    }
  };
}
