// The camera, the lights and the floor.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export class Stage {
  readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(40, 1, 0.05, 100);
  private readonly renderer: THREE.WebGLRenderer;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.scene.background = new THREE.Color(0x20242b);
    this.scene.fog = new THREE.Fog(0x20242b, 9, 24);

    const sun = new THREE.DirectionalLight(0xfff2e0, 2.2);
    sun.position.set(3, 6, 4);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.01;
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(100, 100), new THREE.MeshStandardMaterial({ color: 0x565d68 }));
    floor.rotateX(-Math.PI / 2).receiveShadow = true;
    this.scene.add(sun, new THREE.HemisphereLight(0xdde8ff, 0x6b6259, 1.3), floor);

    this.camera.position.set(1.8, 1.9, 4.6);
    const controls = new OrbitControls(this.camera, canvas);
    controls.target.set(0, 0.8, 0);
    controls.maxPolarAngle = Math.PI / 2;
    controls.update();
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  /** Hears clicks that were not drags. */
  onAim(listener: (aim: THREE.Raycaster, event: MouseEvent) => void): void {
    const down = new THREE.Vector2();
    this.canvas.addEventListener('pointerdown', ({ x, y }) => down.set(x, y));
    this.canvas.addEventListener('click', (event) => {
      if (down.distanceTo(event) > 5) return;
      const { clientWidth, clientHeight } = this.canvas;
      const aim = new THREE.Raycaster();
      aim.setFromCamera(new THREE.Vector2((2 * event.x) / clientWidth - 1, 1 - (2 * event.y) / clientHeight), this.camera);
      listener(aim, event);
    });
  }

  /** Calls `tick` 60 times a second, whatever the screen's rate, and draws. A slow machine gets slow motion. */
  run(tick: () => void): void {
    let done = 0;
    this.renderer.setAnimationLoop((now) => {
      for (done = Math.max(done, now - 70); done < now; done += 1000 / 60) tick();
      this.renderer.render(this.scene, this.camera);
    });
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}
