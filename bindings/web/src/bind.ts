import { contexts, throwPending } from './callbacks.js';
import { type Codec, place } from './codecs.js';
import { check, Frame, native } from './memory.js';

/**
 * Makes a C function callable. It returns a status and writes any `result` through its last parameter, unless it
 * `returnsResult` itself.
 */
export function bind(name: string, parameters: Codec[], result: Codec | null, returnsResult = false) {
  return (...given: unknown[]): unknown => {
    const target = native(name);
    const frame = new Frame();
    try {
      const raw = parameters.map((codec, index) =>
        codec.scalar ? codec.scalar.encode(given[index], frame) : place(codec, given[index], frame));
      if (returnsResult) return result?.scalar?.decode(target(...raw));
      const out = result ? frame.allocate(result.size) : 0;
      const status = target(...raw, out);
      const value = status === 0 ? result?.read(out, frame) : undefined;
      throwPending();
      check(status);
      return value;
    } catch (error) {
      for (const context of frame.contexts) contexts.delete(context);
      throw error;
    } finally {
      frame.release();
    }
  };
}
