// The visitor's model, whole or in pieces.

import { Breakable, type BreakOptions, type PieceMesh } from 'sunder-wasm/three';
import * as THREE from 'three';

const shownSize = 1.4;

/** A group that shows the model at a usual size, standing on the origin. */
function fitted(model: THREE.Object3D): THREE.Group {
  const box = new THREE.Box3().setFromObject(model, true);
  const size = Math.max(...box.getSize(new THREE.Vector3()));
  if (!(size > 0 && Number.isFinite(size))) throw new Error('it has no triangles, or corners that are not numbers');
  const group = new THREE.Group().add(model);
  group.scale.setScalar(shownSize / size);
  group.position.copy(box.getCenter(new THREE.Vector3()).setY(box.min.y)).multiplyScalar(-shownSize / size);
  group.traverse((node) => (node.castShadow = node.receiveShadow = true));
  return group;
}

export class Exhibit extends THREE.Group {
  readonly whole: THREE.Group;
  readonly breakable: Breakable;
  pieces: PieceMesh[] = [];

  /** The pieces where they were cut, in the units and the place of the file. */
  assembled = new THREE.Group();

  constructor(name: string, model: THREE.Object3D) {
    super();
    this.name = name;
    this.whole = fitted(model);
    this.add(this.whole);
    this.breakable = new Breakable(this.whole);
  }

  /** Returns the milliseconds that it took. */
  break(options: BreakOptions): number {
    const start = performance.now();
    const pieces = this.breakable.break(options);
    const time = performance.now() - start;
    this.mend();
    this.pieces = pieces;
    this.whole.visible = false;
    this.assembled = new THREE.Group();
    this.assembled.applyMatrix4(this.whole.matrixWorld.clone().invert());
    pieces.forEach((piece, index) => {
      piece.name = `piece_${index}`;
      this.add(piece);
      this.assembled.add(piece.clone());
    });
    return time;
  }

  mend(): void {
    for (const piece of this.pieces) piece.removeFromParent().geometry.dispose();
    this.pieces = [];
    this.whole.visible = true;
  }

  override dispose(): void {
    this.mend();
    this.breakable.dispose();
    this.whole.traverse((node) => (node as Partial<THREE.Mesh>).geometry?.dispose());
  }
}
