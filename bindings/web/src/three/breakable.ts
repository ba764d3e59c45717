import * as THREE from 'three';
import { type FractureDef, type Given, type Piece, PreparedMesh, type PrepareDef, type RepairReport, Workspace }
  from '../index.js';
import { frameOf, gather, plainInside, toGeometry } from './geometry.js';

export interface BreakableOptions {
  /** Of cut faces. */
  inside?: THREE.Material;
  prepare?: Given<PrepareDef>;
}

/** `impact` is in world space. Sites, planes and the axis are along the object's own axes, from its origin. */
export type BreakOptions = Given<FractureDef>;

/** A closed piece whose origin is its centroid. It is placed in world space, so add it to the scene itself. */
export class PieceMesh extends THREE.Mesh {
  /** m³. */
  volume = 0;

  /** The points of each of its convex colliders, in its own frame. */
  hulls: Float32Array[] = [];
}

function shift(points: Float32Array, { mass: { centroid } }: Piece): Float32Array {
  for (let index = 0; index < points.length; index += 3) {
    points[index] -= centroid.x;
    points[index + 1] -= centroid.y;
    points[index + 2] -= centroid.z;
  }
  return points;
}

let workspace: Workspace | undefined;

/** An object that has been made ready to break, any number of times. It may move and turn meanwhile. */
export class Breakable {
  /** Those of the object, and then that of cut faces. */
  readonly materials: THREE.Material[];
  private readonly prepared: PreparedMesh;

  constructor(readonly object: THREE.Object3D, { inside = plainInside(), prepare }: BreakableOptions = {}) {
    const { mesh, materials } = gather(object);
    this.materials = [...materials, inside];
    this.prepared = new PreparedMesh(mesh, prepare);
  }

  /** What had to be mended to make a solid of it. */
  get report(): RepairReport {
    return this.prepared.report;
  }

  /** It leaves the object as it is. */
  break(options: BreakOptions = {}): PieceMesh[] {
    const frame = frameOf(this.object);
    const { x = 0, y = 0, z = 0 } = options.impact ?? {};
    const impact = options.impact && new THREE.Vector3(x, y, z).applyMatrix4(frame.clone().invert());
    const interior = { material: this.materials.length - 1, ...options.interior };
    const room = (workspace ??= new Workspace());
    const { origin, pieces, hulls, hullPoints } = room.fracture(this.prepared, { ...options, impact, interior });
    return pieces.map((piece, index) => {
      const mesh = room.getPieceMesh(index);
      shift(mesh.positions, piece);
      const made = new PieceMesh(toGeometry(mesh), this.materials);
      made.position.copy(piece.mass.centroid).add(origin).applyMatrix4(frame);
      made.quaternion.setFromRotationMatrix(frame);
      made.castShadow = this.object.castShadow;
      made.receiveShadow = this.object.receiveShadow;
      made.volume = piece.mass.volume;
      made.hulls = hulls.slice(piece.hulls.first, piece.hulls.first + piece.hulls.count)
        .map(({ points }) => shift(hullPoints.slice(3 * points.first, 3 * (points.first + points.count)), piece));
      return made;
    });
  }

  dispose(): void {
    this.prepared.dispose();
  }
}

/** Prepares an object and breaks it once. */
export function breakMesh(object: THREE.Object3D, options: BreakOptions & BreakableOptions = {}): PieceMesh[] {
  const { inside, prepare, ...rest } = options;
  const breakable = new Breakable(object, { inside, prepare });
  try {
    return breakable.break(rest);
  } finally {
    breakable.dispose();
  }
}
