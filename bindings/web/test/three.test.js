import assert from 'node:assert/strict';
import test from 'node:test';
import { init } from 'sunder-wasm';
import { Breakable, breakMesh, gather, ShootableWall } from 'sunder-wasm/three';
import * as THREE from 'three';

await init();

const near = (found, expected, margin) => assert.ok(Math.abs(found - expected) <= margin, `${found} is not ${expected}`);
const volumeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.volume, 0);
const look = () => new THREE.MeshBasicMaterial();

function assertSameBounds(pieces, object) {
  const found = new THREE.Box3().setFromObject(new THREE.Group().add(...pieces), true);
  const expected = new THREE.Box3().setFromObject(object, true);
  near(found.min.distanceTo(expected.min) + found.max.distanceTo(expected.max), 0, 1e-4);
}

test('pieces fill a mesh where it stands, however it is turned, scaled and mirrored', () => {
  for (const side of [1, -1]) {
    const box = new THREE.Mesh(new THREE.BoxGeometry(), look());
    const parent = new THREE.Group().add(box.rotateY(0.5).translateX(3));
    parent.rotateZ(1).scale.set(2, 3 * side, 1);
    const breakable = new Breakable(box);
    assert.equal(breakable.report.flippedFaces, 0);
    parent.position.y = 7;
    const pieces = breakable.break({ pieces: 20 });
    assert.equal(pieces.length, 20);
    near(volumeOf(pieces), 6, 1e-4);
    assertSameBounds(pieces, box);
  }
});

test('pieces keep each material of the outside, and have hulls around their origin', () => {
  const outside = Array.from({ length: 6 }, look);
  const inside = look();
  const pieces = breakMesh(new THREE.Mesh(new THREE.BoxGeometry().toNonIndexed(), outside), { pieces: 8, inside });
  const used = new Set(pieces.flatMap(({ geometry, material }) => geometry.groups.map((group) => material[group.materialIndex])));
  assert.deepEqual(used, new Set([...outside, inside]));
  for (const piece of pieces) {
    assert.equal(piece.geometry.groups.reduce((sum, { count }) => sum + count, 0), piece.geometry.index.count);
    assert.ok(new THREE.Box3().setFromArray(piece.hulls[0]).containsPoint(new THREE.Vector3()));
  }
});

test('pieces are small near an impact in world space', () => {
  const bar = new THREE.Mesh(new THREE.BoxGeometry(8, 1, 1), look()).translateY(10).rotateY(Math.PI);
  const pieces = breakMesh(bar, { pieces: 60, impact: new THREE.Vector3(4, 10, 0) });
  assert.ok(pieces.filter(({ position }) => position.x > 0).length > 45);
});

test('instances and children count, and what is hidden does not', () => {
  const instances = new THREE.InstancedMesh(new THREE.BoxGeometry(), look(), 2);
  instances.setMatrixAt(1, new THREE.Matrix4().makeTranslation(5, 0, 0));
  const hidden = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(9, 9, 9), look()), { visible: false });
  near(volumeOf(breakMesh(new THREE.Group().add(instances, hidden))), 2, 1e-4);
  assert.throws(() => breakMesh(new THREE.Group()), { name: 'SunderError' });
});

test('normals turn with the bones', () => {
  const geometry = new THREE.PlaneGeometry()
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(16, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(4).fill([1, 0, 0, 0]).flat(), 4));
  const [skin, bone] = [new THREE.SkinnedMesh(geometry, look()), new THREE.Bone()];
  skin.add(bone).bind(new THREE.Skeleton([bone]));
  bone.translateZ(3).rotateY(Math.PI / 2);
  const { positions, normals } = gather(skin).mesh;
  near(positions[0], 0, 1e-6);
  near(new THREE.Vector3().fromArray(normals).distanceTo(new THREE.Vector3(1, 0, 0)), 0, 1e-6);
});

for (const [name, geometry, options] of [
  ['plane', new THREE.PlaneGeometry(4, 3), {}],
  ['slab', new THREE.BoxGeometry(4, 3, 0.02), { material: 'wood' }],
  ['stud wall', new THREE.BoxGeometry(4, 3, 0.12), { layers: 'studWall' }],
]) {
  test(`a ${name} stands, shows a hole where it is shot, and sheds fragments in a blast`, () => {
    const mesh = new THREE.Mesh(geometry, look()).translateY(5).rotateY(Math.PI / 2);
    const wall = new ShootableWall(mesh, options);
    const aim = new THREE.Raycaster(new THREE.Vector3(5, 5.3, 0.2), new THREE.Vector3(-1, 0, 0));
    const isHit = () => (wall.updateMatrixWorld(), aim.intersectObject(wall).length > 0);
    assert.equal(wall.update(1e9).islandsFreed.length, 0);
    assert.ok(isHit());
    wall.shoot(aim.ray);
    wall.update(1e9);
    assert.ok(!isHit());

    wall.blast({ at: { x: 0.1, y: 4.5, z: -1 }, radius: 0.4, energy: 2e5 });
    const [{ id }] = wall.update(1e9).islandsFreed;
    wall.world.setMotion(id, { pose: { position: { y: 100 } } });
    wall.update();
    assert.ok(new THREE.Box3().setFromObject(wall).max.y > 100);
    wall.dispose();
    assert.equal(wall.children.length, 0);
  });
}
