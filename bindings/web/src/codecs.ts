// How each C type is read from the module's memory and written to it. api.ts is built of these.

import { addContext, addFunction, contexts, type Hooks, type ValueType } from './callbacks.js';
import type { Numbers } from './given.js';
import { adopt, Handle, idOf } from './handle.js';
import { bytes, check, Frame, native, readText, type Scalar, view } from './memory.js';

export interface Codec {
  size: number;

  /** Always a copy, which stays valid. */
  read(address: number, frame?: Frame): unknown;

  /** Leaves alone the fields that `value` lacks. */
  write(address: number, value: unknown, frame: Frame): void;

  /** Writes its defaults. */
  clear?(address: number): void;

  /** As a parameter it is passed as this, or else by its address. */
  scalar?: { type: ValueType; encode(value: unknown, frame: Frame): Scalar; decode(raw: Scalar, frame?: Frame): unknown };
}

function refuse(expected: string, value: unknown): never {
  const found = Array.isArray(value) ? 'an array' : value instanceof Object ? 'another object' : String(value);
  throw new TypeError(`expected ${expected}, not ${found}`);
}

type Store = [size: number, type: ValueType, get: (at: number) => Scalar, set: (at: number, raw: never) => void];

const stores = {
  u8: [1, 'i32', (at) => view.getUint8(at), (at, raw) => view.setUint8(at, raw)],
  u16: [2, 'i32', (at) => view.getUint16(at, true), (at, raw) => view.setUint16(at, raw, true)],
  u32: [4, 'i32', (at) => view.getUint32(at, true), (at, raw) => view.setUint32(at, raw, true)],
  u64: [8, 'i64', (at) => view.getBigUint64(at, true), (at, raw) => view.setBigUint64(at, raw, true)],
  f32: [4, 'f32', (at) => view.getFloat32(at, true), (at, raw) => view.setFloat32(at, raw, true)],
  f64: [8, 'f64', (at) => view.getFloat64(at, true), (at, raw) => view.setFloat64(at, raw, true)],
} satisfies Record<string, Store>;

function scalar(
  [size, type, get, set]: Store,
  encode: (value: unknown, frame: Frame) => Scalar,
  decode?: (raw: Scalar, frame?: Frame) => unknown,
): Codec {
  return {
    size,
    read: decode ? (at, frame) => decode(get(at), frame) : get,
    write: (at, value, frame) => set(at, encode(value, frame) as never),
    scalar: { type, encode, decode: decode ?? ((raw) => raw) },
  };
}

const toNumber = (value: unknown): number => (typeof value === 'number' ? value : refuse('a number', value));
const toBigInt = (value: unknown): bigint => (typeof value === 'bigint' ? value : BigInt(toNumber(value)));

function whole(least: number, most: number): (value: unknown) => number {
  return (value) => {
    const number = toNumber(value);
    return Number.isInteger(number) && number >= least && number <= most
      ? number : refuse(`a whole number from ${least} to ${most}`, value);
  };
}

export const bool = scalar(stores.u8, (value) => (value ? 1 : 0), Boolean);
export const uint8 = scalar(stores.u8, whole(0, 255));
export const uint16 = scalar(stores.u16, whole(0, 65535));
export const uint32 = scalar(stores.u32, whole(0, 2 ** 32 - 1));
export const int32 = scalar(stores.u32, whole(-(2 ** 31), 2 ** 31 - 1), (raw) => Number(raw) | 0);
export const uint64 = scalar(stores.u64, toBigInt);
export const int64 = scalar(stores.u64, toBigInt, (raw) => BigInt.asIntN(64, raw as bigint));
export const float = scalar(stores.f32, toNumber);
export const double = scalar(stores.f64, toNumber);

const encoder = new TextEncoder();

export const text = scalar(
  stores.u32,
  (value, frame) => frame.copy(encoder.encode(`${typeof value === 'string' ? value : refuse('a string', value)}\0`)),
  (raw) => readText(Number(raw)),
);

export function enumeration(values: Record<string, number>): Codec {
  const numbers = new Map<unknown, number>(Object.entries(values));
  const names = new Map<Scalar, unknown>([...numbers].map(([name, number]) => [number, name]));
  const encode = (name: unknown): number => numbers.get(name) ?? refuse(`one of ${Object.keys(values).join(', ')}`, name);
  return scalar(stores.u8, encode, (raw) => names.get(raw));
}

/** `type` gives the class, which may be declared later. */
export function handle(type: () => object): Codec {
  return scalar(
    stores.u32,
    (value) => (value instanceof Handle ? idOf(value) : refuse(`a ${(type() as () => void).name}`, value)),
    (raw, frame) => (raw ? adopt(type(), { id: Number(raw), contexts: frame?.contexts ?? [] }) : undefined),
  );
}

/** What a constructor takes from its C function. */
export const made = scalar(stores.u32, toNumber, (id, frame) => ({ id, contexts: frame?.contexts }));

/** Writes a value, over its defaults, to new memory. */
export function place(codec: Codec, value: unknown, frame: Frame): number {
  const address = frame.allocate(codec.size);
  codec.clear?.(address);
  codec.write(address, value, frame);
  return address;
}

export function pointer(target: Codec): Codec {
  return scalar(
    stores.u32,
    (value, frame) => (value === undefined ? 0 : place(target, value, frame)),
    (raw) => (raw ? target.read(Number(raw)) : undefined),
  );
}

function lengthOf(value: unknown): number {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]).length : refuse('an array', value);
}

function span(read: (data: number, count: number) => unknown, write: (value: unknown, frame: Frame) => number[]): Codec {
  return {
    size: 8,
    read: (at) => read(view.getUint32(at, true), view.getUint32(at + 4, true)),
    write(at, value, frame) {
      write(value, frame).forEach((word, index) => view.setUint32(at + 4 * index, word, true));
    },
  };
}

interface NumbersType {
  new (buffer: ArrayBufferLike, offset: number, length: number): Numbers;
  from(values: ArrayLike<number>): Numbers;
}

/** A typed array of integers would wrap or round what does not fit, without a word. */
function convert(type: NumbersType, values: ArrayLike<number>): Numbers {
  const converted = type.from(values);
  if (converted instanceof Float32Array || converted instanceof Float64Array) return converted;
  const lost = converted.findIndex((each, index) => each !== values[index]);
  return lost < 0 ? converted : refuse(`whole numbers from 0 to ${256 ** converted.BYTES_PER_ELEMENT - 1}`, values[lost]);
}

/** A span of numbers, or of vectors of `width` numbers, as one flat typed array. */
export function numbers(type: NumbersType, width: number): Codec {
  return span(
    (data, count) => new type(bytes.buffer, data, count * width).slice(),
    (given, frame) => {
      const value = given instanceof ArrayBuffer && type === Uint8Array ? new Uint8Array(given) : given;
      const length = lengthOf(value);
      if (length > 0) toNumber((value as unknown[])[0]);
      if (length % width !== 0) throw new TypeError(`expected ${width} numbers for each vector, not ${length} in all`);
      return [frame.copy(value instanceof type ? value : convert(type, value as number[])), length / width];
    },
  );
}

function readAll(element: Codec, data: number, count: number): unknown[] {
  const values = new Array<unknown>(count);
  for (let index = 0; index < count; ++index) values[index] = element.read(data + index * element.size);
  return values;
}

export function array(element: Codec): Codec {
  return span(
    (data, count) => readAll(element, data, count),
    (value, frame) => {
      const count = lengthOf(value);
      const data = frame.allocate(count * element.size);
      for (let index = 0; index < count; ++index) {
        element.clear?.(data + index * element.size);
        element.write(data + index * element.size, (value as unknown[])[index], frame);
      }
      return [data, count];
    },
  );
}

export function fixed(element: Codec, length: number): Codec {
  return {
    size: element.size * length,
    read: (at) => readAll(element, at, length),
    write(at, value, frame) {
      if (lengthOf(value) > length) throw new TypeError(`expected at most ${length} elements`);
      (value as unknown[]).forEach((each, index) => element.write(at + index * element.size, each, frame));
    },
  };
}

/** A name, a type, an offset, and the offset of the flag that says whether it is given. */
type Field = [name: string, codec: Codec, offset: number, flag?: number];

/** The library also checks that `size` is right. */
function defaultsOf(type: string, size: number): Uint8Array {
  const frame = new Frame();
  const address = frame.allocate(size);
  check(native('sunder_defaults')(text.scalar!.encode(type, frame), address, size));
  const defaults = bytes.slice(address, address + size);
  frame.release();
  return defaults;
}

/** It may have other properties too, so that a vector of three.js or of a physics engine can be passed as it is. */
export function value(type: string, size: number, fields: Field[]): Codec {
  let defaults: Uint8Array | undefined;
  return {
    size,
    clear(at) {
      defaults ??= defaultsOf(type, size);
      bytes.set(defaults, at);
    },
    read(at) {
      const result: Record<string, unknown> = {};
      for (const field of fields) {
        if (field[3] === undefined || bytes[at + field[3]]) result[field[0]] = field[1].read(at + field[2]);
      }
      return result;
    },
    write(at, given, frame) {
      if (typeof given !== 'object' || given === null || Array.isArray(given)) {
        refuse(`an object with ${fields.map(([name]) => name).join(', ')}`, given);
      }
      for (const [name, codec, offset, flag] of fields) {
        const member = (given as Record<string, unknown>)[name];
        if (member === undefined) continue;
        if (flag !== undefined) bytes[at + flag] = 1;
        try {
          codec.write(at + offset, member, frame);
        } catch (error) {
          throw error instanceof TypeError ? new TypeError(`${name}: ${error.message}`) : error;
        }
      }
    },
  };
}

/** Like a value, but a name that it does not know is a mistake. */
export function record(type: string, size: number, fields: Field[]): Codec {
  const codec = value(type, size, fields);
  const names = new Set(fields.map(([name]) => name));
  return {
    ...codec,
    write(at, given, frame) {
      codec.write(at, given, frame);
      for (const name of Object.keys(given as object)) {
        if (!names.has(name)) throw new TypeError(`${name} is not one of ${[...names].join(', ')}`);
      }
    },
  };
}

/** An object whose methods C calls. Its context follows its `struct_size`. */
export function hooks(type: string, size: number, fields: Field[]): Codec {
  const codec = value(type, size, fields);
  return {
    ...codec,
    write(at, given, frame) {
      codec.write(at, given, frame);
      const context = addContext(given as Hooks);
      frame.contexts.push(context);
      view.setUint32(at + 4, context, true);
    },
  };
}

/** One method of such an object. A parameter that is null is not passed on. */
export function callback(name: string, result: Codec | null, parameters: (Codec | null)[]): Codec {
  const typeOf = (codec: Codec | null): ValueType => codec?.scalar?.type ?? 'i32';
  const call = (context: Scalar, ...given: Scalar[]): Scalar => {
    const told = parameters.flatMap((codec, index) =>
      codec ? [codec.scalar ? codec.scalar.decode(given[index]) : codec.read(Number(given[index]))] : []);
    const answer = contexts.get(Number(context))?.[name]?.(...told);
    return result?.scalar?.encode(answer, new Frame()) ?? 0;
  };
  let address: number | undefined;
  return scalar(stores.u32, (method) => {
    if (typeof method !== 'function') refuse('a function', method);
    return (address ??= addFunction(call, ['i32', ...parameters.map(typeOf)], result ? [typeOf(result)] : []));
  });
}
