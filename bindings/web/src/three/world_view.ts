import * as THREE from 'three';
import type { Events, Mesh, MeshId, World } from '../index.js';
import { toGeometry } from './geometry.js';

interface Shown {
  id: MeshId;
  meshes: THREE.Mesh[];
}

/** Shows all that a world holds. It is in world space, so add it to the scene itself, and do not move it. */
export class WorldView extends THREE.Group {
  private readonly shown = new Map<string, Shown>();

  /** `materials` are by the world's material ids. Its meshes take `castShadow` and `receiveShadow` from the group. */
  constructor(readonly world: World, readonly materials: THREE.Material[]) {
    super();
    for (const island of [0, ...world.bodies]) for (const id of world.getMeshes(island)) this.show(id);
  }

  /** Call it after each step of the world, with that step's events. */
  follow(events: Events): void {
    for (const { id, removed } of events.meshesChanged) {
      this.hide(keyOf(id));
      if (!removed) this.show(id);
    }
    for (const shown of this.shown.values()) if (shown.id.island !== 0) this.place(shown);
  }

  /** Frees its geometries. */
  override dispose(): void {
    for (const key of this.shown.keys()) this.hide(key);
  }

  private show(id: MeshId): void {
    const sources: Mesh[] = [this.world.getMesh(id), this.world.getDecorations(id)];
    const meshes = sources.filter(({ indices }) => indices.length > 0)
      .map((mesh) => new THREE.Mesh(toGeometry(mesh), this.materials));
    for (const mesh of meshes) this.add(mesh);
    this.shown.set(keyOf(id), { id, meshes });
    this.place({ id, meshes });
  }

  private hide(key: string): void {
    for (const mesh of this.shown.get(key)?.meshes ?? []) mesh.removeFromParent().geometry.dispose();
    this.shown.delete(key);
  }

  private place({ id, meshes }: Shown): void {
    const { position, rotation: { x, y, z, w } } = this.world.getTransform(id);
    for (const mesh of meshes) {
      mesh.position.copy(position);
      mesh.quaternion.set(x, y, z, w);
      mesh.castShadow = this.castShadow;
      mesh.receiveShadow = this.receiveShadow;
    }
  }
}

function keyOf({ part, island, tile }: MeshId): string {
  return `${part} ${island} ${tile}`;
}
