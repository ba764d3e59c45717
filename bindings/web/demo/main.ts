import RAPIER from '@dimforge/rapier3d-compat';
import { init, type Pattern, type RepairReport } from 'sunder-wasm';
import { ShootableWall } from 'sunder-wasm/three';
import * as THREE from 'three';
import { Exhibit } from './exhibit.js';
import { download, readModel } from './models.js';
import { Physics } from './physics.js';
import { Stage } from './stage.js';

const control = (id: string): HTMLInputElement => document.querySelector(`#${id}`)!;

function say(text: string, isError = false): void {
  control('status').textContent = text;
  control('status').classList.toggle('error', isError);
}

/** Does something, and tells the visitor if it fails. */
function attempt(action: () => unknown): void {
  (async () => await action())().catch((error: Error) => say(error.message, true));
}

function makeWall(): ShootableWall {
  const slab = new THREE.Mesh(new THREE.BoxGeometry(4, 2.4, 0.12), new THREE.MeshStandardMaterial({ color: 0x8fa89b }));
  slab.position.set(0, 1.2, -1.8);
  slab.castShadow = slab.receiveShadow = true;
  return new ShootableWall(slab, { layers: 'studWall' });
}

function describeRepairs({ filledHoles, thickenedSheets, flippedFaces }: RepairReport): string {
  const counts = { 'holes filled': filledHoles, 'sheets thickened': thickenedSheets, 'faces turned': flippedFaces };
  return Object.entries(counts).filter(([, count]) => count > 0).map(([what, count]) => `${what}: ${count}`).join(', ');
}

class Demo {
  private readonly stage = new Stage(document.querySelector('canvas')!);
  private physics = new Physics();
  private wall = makeWall();
  private exhibit: Exhibit | undefined;
  private seed = 0;

  constructor() {
    this.stage.scene.add(this.wall);
    this.stage.onAim((aim, { shiftKey }) => attempt(() => this.hit(aim, shiftKey)));
    this.stage.run(() => {
      this.physics.step(this.wall.world);
      this.physics.follow(this.wall.world, this.wall.update());
    });
  }

  async open(files: File[]): Promise<void> {
    const { name, model, missing } = await readModel(files);
    let exhibit: Exhibit;
    try {
      exhibit = new Exhibit(name, model);
    } catch (error) {
      throw new Error(`${name} cannot be broken: ${(error as Error).message}`, { cause: error });
    }
    // Browsers optimise WebAssembly only once it has run.
    if (!this.exhibit) exhibit.breakable.break();
    this.exhibit?.removeFromParent().dispose();
    this.exhibit = exhibit;
    this.stage.scene.add(exhibit);
    this.reset();
    const lacking = missing.length > 0 ? `Not dropped with it: ${missing.join(', ')}` : '';
    say([`${name} is ready.`, describeRepairs(exhibit.breakable.report), lacking].filter(Boolean).join('\n'));
  }

  break(impact?: THREE.Vector3, push = new THREE.Vector3()): void {
    if (!this.exhibit || !document.forms[0].reportValidity()) return;
    const time = this.exhibit.break({
      pattern: control('pattern').value as Pattern,
      pieces: control('pieces').valueAsNumber,
      noise: control('noise').valueAsNumber,
      seed: ++this.seed,
      impact,
    });
    this.physics.removePieces();
    const middle = impact ?? new THREE.Box3().setFromObject(this.exhibit.whole).getCenter(new THREE.Vector3());
    for (const piece of this.exhibit.pieces) {
      const outward = piece.position.clone().sub(middle);
      const speed = 0.6 / (0.25 + outward.length());
      this.physics.addPiece(piece, outward.normalize().add(push).multiplyScalar(speed));
    }
    control('download').disabled = false;
    say(`${this.exhibit.pieces.length} pieces in ${time.toFixed(0)} ms.`);
  }

  reset(): void {
    this.exhibit?.mend();
    this.physics.dispose();
    this.physics = new Physics();
    this.wall.removeFromParent().dispose();
    this.wall = makeWall();
    this.stage.scene.add(this.wall);
    control('download').disabled = true;
    say('');
  }

  async download(): Promise<void> {
    if (this.exhibit) await download(this.exhibit.name, this.exhibit.assembled, this.exhibit.breakable.materials);
  }

  private hit(aim: THREE.Raycaster, isBlast: boolean): void {
    const onModel = this.exhibit?.whole.visible ? aim.intersectObject(this.exhibit.whole).at(0) : undefined;
    const onWall = this.wall.world.castRay(aim.ray.origin, aim.ray.direction);
    if (onModel && onModel.distance < (onWall?.distance ?? Infinity)) {
      this.break(onModel.point, aim.ray.direction);
    } else if (onWall && isBlast) {
      this.wall.blast({ at: aim.ray.at(onWall.distance - 0.05, new THREE.Vector3()), radius: 0.5, energy: 1e5 });
    } else {
      this.wall.shoot(aim.ray);
    }
  }
}

attempt(async () => {
  const example = fetch(new URL('../../../examples/models/vase.glb', import.meta.url));
  await Promise.all([init(), RAPIER.init()]);
  const demo = new Demo();
  await demo.open([new File([await (await example).blob()], 'vase.glb')]);

  const open = (files: FileList | null | undefined): void => {
    if (files?.length) attempt(() => demo.open([...files]));
  };
  control('files').addEventListener('change', () => open(control('files').files));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files);
  });
  document.forms[0].addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(() => demo.break());
  });
  control('reset').addEventListener('click', () => attempt(() => demo.reset()));
  control('download').addEventListener('click', () => attempt(() => demo.download()));
});
