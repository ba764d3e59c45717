import * as THREE from 'three';
import { Asset, type Blast, type Box, type Events, type Given, type Material, type Preset, presetLayers, presetMaterial,
  type WallPreset, Workspace, World } from '../index.js';
import { frameOf, gather, plainInside } from './geometry.js';
import { WorldView } from './world_view.js';

export interface WallOptions {
  /** What it is made of. The default is drywall. */
  material?: Preset | Given<Material>;

  /** Instead of that: layers that fill a thick mesh. */
  layers?: WallPreset;

  /** Metres, for a mesh that is only one face. */
  thickness?: number;

  /** The look of its edges and cuts. */
  inside?: THREE.Material;

  /** What holds it, in world space. By default it stands on a box under its lowest edge. */
  anchors?: Given<Box>[];
}

function footing(object: THREE.Object3D): Box {
  const box = new THREE.Box3().setFromObject(object, true);
  box.max.y = box.min.y + 0.001;
  return box.expandByVector(new THREE.Vector3(0.5, 0, 0.5)).expandByPoint(box.min.clone().setY(box.min.y - 1));
}

function makeWorld(object: THREE.Object3D, options: WallOptions): [World, THREE.Material[]] {
  const { material = 'drywall', layers, thickness = 0.012, inside = plainInside(), anchors = [footing(object)] } = options;
  const { mesh, materials } = gather(object);
  const rim = materials.length;
  const frame = frameOf(object);
  const [asset, workspace] = [new Asset(), new Workspace()];
  try {
    if (layers) {
      asset.addLayers({ mesh, layers: presetLayers(layers).map((layer) => ({ ...layer, face: rim, rim })) });
    } else {
      const matter = typeof material === 'string' ? presetMaterial(material) : material;
      asset.addPanel({ mesh, material: matter, thickness, rim }, workspace);
    }
    const world = new World();
    for (const anchor of anchors) world.addAnchor(anchor);
    const position = new THREE.Vector3().setFromMatrixPosition(frame);
    world.addInstance(asset, { position, rotation: new THREE.Quaternion().setFromRotationMatrix(frame) });
    return [world, [...materials, inside]];
  } finally {
    asset.dispose();
    workspace.dispose();
  }
}

/** A flat mesh, thick or not and of any outline, as a wall that takes holes. Show it in place of that mesh. */
export class ShootableWall extends WorldView {
  constructor(object: THREE.Object3D, options: WallOptions = {}) {
    super(...makeWorld(object, options));
    this.castShadow = object.castShadow;
    this.receiveShadow = object.receiveShadow;
  }

  /** Fires a bullet of so many joules, as along the ray of a Raycaster. */
  shoot(ray: THREE.Ray, energy = 1800): void {
    this.world.submitBullet({ at: ray.origin, direction: ray.direction, energy });
  }

  blast(blast: Given<Blast>): void {
    this.world.submitBlast(blast);
  }

  /** Call it once a frame. Fragments stay where they are until a physics engine takes `islandsFreed`. */
  update(budget = 4000): Events {
    this.world.step(budget);
    const events = this.world.events;
    this.follow(events);
    return events;
  }

  override dispose(): void {
    super.dispose();
    this.world.dispose();
  }
}
