export { Breakable, type BreakableOptions, breakMesh, type BreakOptions, PieceMesh } from './breakable.js';
export { type Gathered, gather, toGeometry } from './geometry.js';
export { ShootableWall, type WallOptions } from './wall.js';
export { WorldView } from './world_view.js';
