// three.js: a knot in pieces, before a wall that takes a bullet wherever it is clicked.

import { init } from 'sunder-wasm';
import { breakMesh, ShootableWall } from 'sunder-wasm/three';
import * as THREE from 'three';

await init();
const scene = new THREE.Scene();
const look = new THREE.MeshNormalMaterial();

const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.4, 0.15), look);
for (const piece of breakMesh(knot, { pieces: 40, inside: look })) {
  piece.position.multiplyScalar(1.3);
  scene.add(piece);
}

const slab = new THREE.Mesh(new THREE.BoxGeometry(4, 3, 0.12).translate(0, 0, -1), look);
const wall = new ShootableWall(slab, { layers: 'studWall', inside: look });
scene.add(wall);

const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.z = 3;
const aim = new THREE.Raycaster();
addEventListener('click', ({ clientX, clientY }) => {
  aim.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  wall.shoot(aim.ray);
});

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop(() => {
  wall.update();
  renderer.render(scene, camera);
});
