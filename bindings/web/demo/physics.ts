// Rapier moves the pieces of the model and the fragments of the wall.

import RAPIER from '@dimforge/rapier3d-compat';
import type { Colliders, Events, IslandId, PartId, World } from 'sunder-wasm';
import type { PieceMesh } from 'sunder-wasm/three';
import * as THREE from 'three';

const mostFragments = 300;

function hullsOf({ hulls, points }: Colliders): Float32Array[] {
  return hulls.map(({ points: { first, count } }) => points.slice(3 * first, 3 * (first + count)));
}

export class Physics {
  private readonly engine = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  private readonly pieces = new Map<PieceMesh, RAPIER.RigidBody>();
  private readonly fragments = new Map<IslandId, RAPIER.RigidBody>();
  private readonly standing = new Map<PartId, RAPIER.Collider>();

  constructor() {
    this.engine.createCollider(RAPIER.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0).setFriction(0.8));
  }

  addPiece(piece: PieceMesh, velocity: THREE.Vector3): void {
    const body = this.addBody(piece.hulls);
    body.setTranslation(piece.position, true);
    body.setRotation(piece.quaternion, true);
    body.setLinvel(velocity, true);
    this.pieces.set(piece, body);
  }

  removePieces(): void {
    for (const body of this.pieces.values()) this.engine.removeRigidBody(body);
    this.pieces.clear();
  }

  /** Takes on what a step of the world has changed. Colliders are in the rest frame, so a body's pose is its island's. */
  follow(world: World, events: Events): void {
    for (const id of events.islandsRemoved) this.removeFragment(id);
    for (const { id } of events.islandsChanged) this.addFragment(world, id);
    for (const { id, kick } of events.islandsFreed) this.addFragment(world, id, kick);
    for (const part of events.collidersChanged) {
      const old = this.standing.get(part);
      if (old) this.engine.removeCollider(old, true);
      this.standing.delete(part);
      const { points, triangleIndices } = world.getMeshColliders({ part, island: 0 });
      if (triangleIndices.length === 0) continue;
      this.standing.set(part, this.engine.createCollider(RAPIER.ColliderDesc.trimesh(points, triangleIndices)));
    }
    const excess = Math.max(0, this.fragments.size - mostFragments);
    for (const id of [...this.fragments.keys()].slice(0, excess)) world.removeBody(id);
  }

  /** Advances by 1/60 s. */
  step(world: World): void {
    this.engine.step();
    for (const [piece, body] of this.pieces) {
      const { x, y, z, w } = body.rotation();
      piece.position.copy(body.translation());
      piece.quaternion.set(x, y, z, w);
    }
    for (const [id, body] of this.fragments) {
      const pose = { position: body.translation(), rotation: body.rotation() };
      if (!body.isSleeping()) world.setMotion(id, { pose, velocity: body.linvel(), spin: body.angvel() });
    }
  }

  dispose(): void {
    this.engine.free();
  }

  private addBody(hulls: Float32Array[]): RAPIER.RigidBody {
    const body = this.engine.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setAngularDamping(0.4));
    for (const points of hulls) {
      const collider = RAPIER.ColliderDesc.convexHull(points);
      if (collider) this.engine.createCollider(collider.setDensity(1000).setFriction(0.8), body);
    }
    return body;
  }

  private addFragment(world: World, id: IslandId, kick: THREE.Vector3Like = new THREE.Vector3()): void {
    this.removeFragment(id);
    const motion = world.getIsland(id)?.motion;
    if (!motion) return;
    const body = this.addBody(hullsOf(world.getBodyColliders(id)));
    body.setTranslation(motion.pose.position, true);
    body.setRotation(motion.pose.rotation, true);
    body.setLinvel(new THREE.Vector3().add(kick).clampLength(0, 6).add(motion.velocity), true);
    body.setAngvel(motion.spin, true);
    this.fragments.set(id, body);
  }

  private removeFragment(id: IslandId): void {
    const body = this.fragments.get(id);
    if (body) this.engine.removeRigidBody(body);
    this.fragments.delete(id);
  }
}
