import type { Handle } from './handle.js';

export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

/**
 * What may be passed for a T. A field that is left out has its default, a typed array may be any array of numbers, and
 * a bigint may be a number.
 */
export type Given<T> =
  T extends bigint ? bigint | number
  : T extends Numbers ? ArrayLike<number>
  : T extends Handle | string | number | boolean | undefined | ((...parameters: never[]) => unknown) ? T
  : T extends (infer Element)[] ? readonly Given<Element>[]
  : { readonly [Name in keyof T]?: Given<T[Name]> };
