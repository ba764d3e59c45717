// JavaScript functions that the module can call.

import { functionTable, type Scalar } from './memory.js';

export type ValueType = 'i32' | 'i64' | 'f32' | 'f64';
export type Hooks = Record<string, ((...parameters: unknown[]) => unknown) | undefined>;

/** The game's objects, by the number that C knows as their context. */
export const contexts = new Map<number, Hooks>();
let lastContext = 0;

export function addContext(hooks: Hooks): number {
  contexts.set(++lastContext, hooks);
  return lastContext;
}

/** What a callback has thrown. Passing through the module would leave that half done, so it waits here. */
let pending: { error: unknown } | undefined;

export function throwPending(): void {
  const thrown = pending;
  pending = undefined;
  if (thrown) throw thrown.error;
}

const codes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };

/** Returns a C pointer to `target`. A table takes only a module's functions, so a tiny one imports and exports it. */
export function addFunction(target: (...given: Scalar[]) => Scalar, parameters: ValueType[], results: ValueType[]): number {
  const list = (types: ValueType[]): number[] => [types.length, ...types.map((type) => codes[type])];
  const section = (id: number, entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
  const name = [1, 'f'.charCodeAt(0)];
  const module = new WebAssembly.Module(Uint8Array.of(
    0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
    ...section(1, [0x60, ...list(parameters), ...list(results)]),
    ...section(2, [...name, ...name, 0, 0]),
    ...section(7, [...name, 0, 0]),
  ));
  const guarded = (...given: Scalar[]): Scalar => {
    try {
      return pending ? 0 : target(...given);
    } catch (error) {
      pending = { error };
      return 0;
    }
  };
  const table = functionTable();
  const index = table.grow(1);
  table.set(index, new WebAssembly.Instance(module, { f: { f: guarded } }).exports.f);
  return index;
}
