import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import * as sunder from 'sunder-wasm';

const { Asset, Client, PreparedMesh, Server, Shape, Status, Workspace, World, presetMaterial } = sunder;

assert.throws(() => new World(), /await init\(\) first/);
await sunder.init();

const cube = {
  positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]),
  indices: [...'021123456576014154263367042246135375'].map(Number),
};
const sheet = { name: 'mur d’été', outline: [[0, 0, 4, 0, 4, 3, 0, 3]] };
const bulletAt = (x, y) => ({ at: { x, y, z: 5 }, direction: { z: -1 }, energy: 1800 });
const near = (found, expected, margin) => assert.ok(Math.abs(found - expected) <= margin, `${found} is not ${expected}`);

function worldWith(shape, material = presetMaterial('drywall')) {
  const world = new World();
  world.addAnchor({ min: { x: -10, y: -1, z: -10 }, max: { x: 10, y: 0, z: 10 } });
  world.addPart({ shape, material });
  world.step();
  return world;
}

test('the log gives the hash that C++ does', () => {
  const read = (extension) => readFileSync(new URL(`../../../build/level.${extension}`, import.meta.url));
  const world = new World();
  world.addInstance(Asset.read(read('sunder'), 'level'), {});
  world.replay(read('log'));
  while (!world.isIdle) world.step();
  const hash = world.hash.toString(16).padStart(16, '0');
  console.log(`JavaScript gives ${hash}`);
  assert.equal(hash, read('hash').toString());
});

test('every struct has the size that it has in the module', async () => {
  const { value } = await import('../dist/codecs.js');
  const { Frame } = await import('../dist/memory.js');
  const structs = [...readFileSync(new URL('../dist/api.js', import.meta.url), 'utf8').matchAll(/\('(sunder_\w+)', (\d+), /g)];
  assert.ok(structs.length > 100);
  const room = new Frame().allocate(1024);
  for (const [, name, size] of structs) {
    value(name, Number(size), []).clear(room);
    assert.throws(() => value(name, Number(size) + 4, []).clear(room), /is not of that size/, name);
  }
  assert.equal(sunder.version(), JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).version);
});

test('a mesh breaks into pieces with all its volume, which stay valid', () => {
  const [prepared, workspace] = [new PreparedMesh(cube), new Workspace()];
  const { pieces, bonds, meshes } = workspace.fracture(prepared, { pieces: 12, impact: { x: 0.2 }, seed: 2n ** 60n });
  const before = [...meshes.positions];
  workspace.fracture(prepared, { pieces: 8000 }); // The memory grows.
  assert.equal(pieces.length, 12);
  near(pieces.reduce((sum, piece) => sum + piece.mass.volume, 0), 1, 1e-5);
  assert.ok(bonds.every(({ a, b, area }) => a < b && b < 12 && area > 0));
  assert.deepEqual([...meshes.positions], before);
  assert.equal(workspace.getPieceMesh(7999).positions.length % 3, 0);
});

test('a sliced wall gives events, colliders and a save', () => {
  const wall = Shape.createSurface(sheet);
  const world = worldWith(wall);
  world.submitSlice({ at: { y: 2 }, normal: { y: 1 }, cause: { who: 7 } });
  world.step();
  const [freed] = world.events.islandsFreed;
  near(freed.mass.kilograms, 4 * 0.012 * 700, 0.1);
  assert.equal(freed.who, 7n);
  assert.ok(world.getBodyColliders(freed.id).hulls.length > 0);
  assert.equal(world.getPart(1).state, 'damaged');
  assert.equal(world.getPart(9), undefined);
  assert.equal(world.getPartShape(1).name, sheet.name);

  const copy = new World();
  copy.addShape(wall);
  copy.load(world.save());
  assert.equal(copy.hash, world.hash);
});

test('mistakes throw errors that name them', () => {
  const world = new World();
  const fracture = (def) => () => new Workspace().fracture(new PreparedMesh(cube), def);
  assert.throws(fracture({ peices: 3 }), /peices is not one of pattern, pieces/);
  assert.throws(fracture({ pattern: 'shards' }), /pattern: expected one of voronoi, .*, not shards/);
  assert.throws(fracture({ pieces: -1 }), /pieces: expected a whole number/);
  assert.throws(fracture({ impact: [1, 2, 3] }), /impact: expected an object with x, y, z, not an array/);
  assert.throws(fracture({ pieces: 1e7 }), { name: 'SunderError', status: Status.overLimit });
  assert.throws(() => new PreparedMesh({ ...cube, positions: [0, 0] }), /positions: expected 3 numbers for each/);
  assert.throws(() => new PreparedMesh({ ...cube, indices: [0, 1, 99] }), { status: Status.malformed });
  assert.throws(() => Shape.createSprite({ size: { x: 2, y: 1 }, pixels: [1, 256] }), /pixels: .* 0 to 255, not 256/);
  assert.throws(() => new PreparedMesh({ ...cube, indices: Float32Array.of(0, 1, 2.5) }), /indices: .*, not 2.5/);
  assert.throws(() => world.load(new ArrayBuffer(40)), { status: Status.damaged });
  world.dispose();
  world.dispose();
  assert.throws(() => world.step(), { status: Status.staleHandle });
});

test('objects that are disposed of leave no memory behind', async () => {
  const memory = await import('../dist/memory.js');
  const round = () => {
    const wall = Shape.createSurface(sheet);
    const world = worldWith(wall);
    world.submitBullet(bulletAt(1, 1));
    world.step();
    assert.throws(() => world.load(new Uint8Array(1 << 20)));
    world.dispose();
    wall.dispose();
  };
  round();
  const size = memory.bytes.length;
  for (let count = 0; count < 500; ++count) round();
  assert.equal(memory.bytes.length, size);
});

test('the game’s functions generate terrain and cut holes', () => {
  const terrain = Shape.createTerrain({ box: { max: { x: 4, y: 4, z: 4 } }, generator: { depth: ({ y }) => 2 - y } });
  near(worldWith(terrain).castRay({ x: 2, y: 5, z: 2 }, { y: -1 }).at.y, 2, 0.02);

  const draw = (_, { at: { x, y } }, stencil) => stencil.add([x, y, x + 0.01, y, x, y + 0.01], 'removed', 0);
  const world = worldWith(Shape.createSurface({ ...sheet, cutter: { draw } }),
    { ...presetMaterial('drywall'), cutting: { bullet: { kind: 'custom' } } });
  world.submitBullet(bulletAt(1.1, 1.1));
  world.step();
  near(world.removedVolume, 0.01 * 0.01 * 0.012 / 2, 3e-8);
});

test('a client follows a server, and what its referee throws comes out of the step', () => {
  const wall = Shape.createSurface(sheet);
  const [host, guest] = [worldWith(wall), new World()];
  guest.addShape(wall);
  const approve = ({ from, kind, at }) => (at.x < 3 ? from === 9n && kind === 'bullet' : assert.fail('too far'));
  const [server, client] = [new Server(host, { referee: { approve } }), new Client(guest)];
  const play = () => {
    for (let tick = 0; tick < 40; ++tick) {
      for (const { bytes } of client.send()) server.receive(9, bytes);
      server.step();
      for (const { bytes } of server.send()) client.receive(bytes);
      for (let steps = client.stepsDue(); steps > 0; --steps) client.step();
    }
  };
  play();
  client.submitBullet(bulletAt(1, 1));
  play();
  assert.ok(guest.removedVolume > 0);
  assert.equal(guest.hash, host.hash);
  client.submitBullet(bulletAt(3.5, 1));
  assert.throws(play, /too far/);
});

test('data that does not fit in 2 GB is refused, and the world goes on', () => {
  const world = worldWith(Shape.createSurface(sheet));
  for (const size of [2 ** 31 - 64, 2 ** 31]) assert.throws(() => world.load(new Uint8Array(size)), /no room/);
  world.submitBullet(bulletAt(1, 1));
  world.step();
  assert.ok(world.removedVolume > 0);
});
