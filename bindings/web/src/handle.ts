import { contexts } from './callbacks.js';
import { native } from './memory.js';

/** What a call that makes an object gives. */
export interface Made {
  id: number;
  contexts: number[];
}

interface Ending extends Made {
  type: string;
}

function end({ id, type, contexts: own }: Ending): void {
  native(`${type}_destroy`)(id);
  // A shape lives on in the worlds that have it, and goes on calling its generator or its cutter.
  if (type !== 'sunder_shape') for (const context of own) contexts.delete(context);
}

const forgotten = new FinalizationRegistry(end);
const endings = new WeakMap<Handle, Ending>();
let adopted: Made | undefined;

/** An object in the module's memory. The garbage collector cannot see how large it is, so dispose of it when done. */
export abstract class Handle {
  protected abstract get type(): string;

  protected constructor(create: () => Made) {
    const made = adopted ?? create();
    adopted = undefined;
    const ending = { ...made, type: (this as Handle).type };
    endings.set(this, ending);
    if (ending.type !== 'sunder_stencil') forgotten.register(this, ending, this); // That one is only lent.
  }

  /** Any later use throws, and a second call does nothing. */
  dispose(): void {
    const ending = endings.get(this);
    if (ending && forgotten.unregister(this)) end(ending);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export function idOf(handle: Handle): number {
  return endings.get(handle)?.id ?? 0;
}

/** Wraps an object that a call other than a constructor has made. */
export function adopt(type: object, made: Made): Handle {
  adopted = made;
  return new (type as new () => Handle)();
}
