// docs/web.md is the manual. api.ts is written by bindings/generate.

export * from './api.js';
export type { Given } from './given.js';
export { Handle } from './handle.js';
export { init, SunderError } from './memory.js';
