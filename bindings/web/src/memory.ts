// The WebAssembly module and its memory.

export type Scalar = number | bigint;
type Exported = (...parameters: Scalar[]) => number;

/** A call has failed. The message names the function and the cause. */
export class SunderError extends Error {
  override readonly name = 'SunderError';

  /** `status` is one of `Status`. */
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

let instance: WebAssembly.Instance | undefined;
let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory;

/** Both are replaced whenever the memory grows. */
export let view: DataView;
export let bytes: Uint8Array;

function refreshViews(): void {
  view = new DataView(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
}

/** All that the module asks of its host. Only a step's statistics depend on the clock. */
const imports = {
  env: { emscripten_notify_memory_growth: refreshViews },
  wasi_snapshot_preview1: {
    clock_time_get(_clock: number, _precision: bigint, out: number): number {
      view.setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    proc_exit(): never {
      throw new Error('Sunder has stopped, most likely because it has used up its 2 GB of memory');
    },
  },
};

async function download(url: URL | string): Promise<BufferSource> {
  if (url instanceof URL && url.protocol === 'file:') {
    const name = 'node:fs/promises'; // In a variable, so that bundlers for browsers leave it alone.
    const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
      readFile(this: void, url: URL): Promise<BufferSource>;
    };
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Sunder could not load ${url.toString()}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function load(source: URL | string | BufferSource): Promise<void> {
  const code = source instanceof URL || typeof source === 'string' ? await download(source) : source;
  ({ instance } = await WebAssembly.instantiate(code, imports));
  memory = instance.exports.memory as WebAssembly.Memory;
  refreshViews();
  native('_initialize')();
}

/** Loads the module, once. Wait for it before anything else. `source` is the address or the bytes of sunder.wasm. */
export function init(source: URL | string | BufferSource = new URL('sunder.wasm', import.meta.url)): Promise<void> {
  return (loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

function exported(name: string): WebAssembly.ExportValue {
  if (!instance) throw new Error('Sunder is not loaded: await init() first');
  return instance.exports[name];
}

export function native(name: string): Exported {
  return exported(name) as Exported;
}

export function functionTable(): WebAssembly.Table {
  return exported('__indirect_function_table') as WebAssembly.Table;
}

const decoder = new TextDecoder();

export function readText(address: number): string {
  return address === 0 ? '' : decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

export function check(status: number): void {
  if (status !== 0) throw new SunderError(status, readText(native('sunder_last_error')()));
}

/** What one call has borrowed. */
export class Frame {
  /** Those of the callbacks that it was given. */
  readonly contexts: number[] = [];
  private readonly blocks: number[] = [];

  allocate(size: number): number {
    const address = size < 2 ** 31 ? native('malloc')(size) : 0;
    if (address === 0) throw new RangeError(`Sunder has no room for ${size} more bytes`);
    this.blocks.push(address);
    return address;
  }

  copy(data: ArrayBufferView): number {
    const address = this.allocate(data.byteLength);
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  }

  release(): void {
    for (const block of this.blocks) native('free')(block);
  }
}
