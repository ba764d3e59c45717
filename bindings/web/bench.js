// Times Sunder beside three-pinata, each from the same THREE.Mesh to meshes that can be added to a scene.

import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { init } from 'sunder-wasm';
import { Breakable, breakMesh } from 'sunder-wasm/three';
import * as THREE from 'three';

await init();
console.warn = () => {}; // three-pinata warns of its approximation at every call.
const look = new THREE.MeshBasicMaterial();

/** The median milliseconds of CPU time of so many seeds, after a few to warm up, and the pieces of the last. */
function measure(runs, fracture) {
  const times = [];
  let pieces;
  for (let seed = 1; seed <= runs + Math.ceil(runs / 3); ++seed) {
    const start = process.cpuUsage();
    const clock = performance.now();
    pieces = fracture(seed);
    const { user, system } = process.cpuUsage(start);
    times.push(Math.min((user + system) / 1000, performance.now() - clock)); // The first also counts other threads.
  }
  return { ms: times.slice(-runs).sort((a, b) => a - b)[runs >> 1], pieces };
}

function volumeOf({ geometry }) {
  const corners = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
  const position = geometry.getAttribute('position');
  let volume = 0;
  for (let first = 0; first < geometry.index.count; first += 3) {
    const [a, b, c] = corners.map((corner, k) => corner.fromBufferAttribute(position, geometry.index.getX(first + k)));
    volume += a.dot(b.cross(c)) / 6;
  }
  return volume;
}

const rows = [];
for (const [name, geometry, count] of [
  ['box', new THREE.BoxGeometry(), 100],
  ['sphere', new THREE.SphereGeometry(1, 32, 32), 50],
  ['knot', new THREE.TorusKnotGeometry(1, 0.35, 128, 24), 100],
]) {
  const mesh = new THREE.Mesh(geometry, look);
  const breakable = new Breakable(mesh, { inside: look });
  const options = (seed) => ({ pieces: count, seed, colliders: { enabled: false } }); // The other makes none.
  const cold = measure(45, (seed) => breakMesh(mesh, { ...options(seed), inside: look }));
  const warm = measure(45, (seed) => breakable.break(options(seed)));
  const [peer, rough] = [false, true].map((useApproximation) => measure(7, (seed) =>
    new DestructibleMesh(geometry, look, look).fracture(new FractureOptions({
      fractureMethod: 'voronoi', fragmentCount: count, voronoiOptions: { mode: '3D', useApproximation }, seed }))));
  const results = { 'breakMesh': cold, 'Breakable.break': warm, 'three-pinata': peer, 'three-pinata, approximate': rough };
  for (const [method, { ms, pieces }] of Object.entries(results)) {
    rows.push({
      'mesh': `${name}, ${geometry.index.count / 3} triangles`,
      method,
      'ms': ms.toFixed(1),
      '× breakMesh': (ms / cold.ms).toFixed(1),
      'pieces': pieces.length,
      '% of volume': (100 * pieces.reduce((sum, piece) => sum + volumeOf(piece), 0) / volumeOf(mesh)).toFixed(1),
    });
  }
}
console.table(rows);
