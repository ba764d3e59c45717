// Packs the package, installs it in a project outside the tree, and drives the demo and the example in Chromium.
// SUNDER_MODELS may list more files to break, one model a line with tabs between its files. SUNDER_SCREENSHOTS may name
// a folder for pictures.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { Box3, Vector3 } from 'three';
import { build, preview } from 'vite';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'sunder-'));
const run = (cwd, ...command) => execFileSync(command[0], command.slice(1), { cwd, encoding: 'utf8' }).trim();
after(() => rmSync(project, { recursive: true }));

const tarball = run(join(root, 'bindings/web'), 'npm', 'pack', '--silent', '--pack-destination', project);
run(project, 'npm', 'install', '--silent', '--offline', '--prefix', '.', tarball);
for (const name of ['three', '@dimforge']) {
  symlinkSync(join(root, 'bindings/web/node_modules', name), join(project, 'node_modules', name));
}
const pages = ['bindings/web/demo', 'examples/three'];
for (const path of [...pages, 'examples/models/vase.glb']) cpSync(join(root, path), join(project, path), { recursive: true });
const input = pages.map((page) => join(project, page, 'index.html'));
await build({ root: project, logLevel: 'error', build: { rolldownOptions: { input } } });
const server = await preview({ root: project, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
after(() => server.close());

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run(root, 'which', 'chromium'),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
after(() => browser.close());

async function visit(context, path) {
  const page = await browser.newPage({ viewport: { width: 900, height: 560 } });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${server.resolvedUrls.local[0]}${path}/`);
  return page;
}

async function frames(page, count) {
  for (let frame = 0; frame < count; ++frame) await page.evaluate(() => new Promise(requestAnimationFrame));
}

function picture(page, name, clip) {
  const folder = process.env.SUNDER_SCREENSHOTS;
  return page.screenshot({ clip, path: folder && join(folder, `${name}.png`) });
}

const says = (page, text) => page.locator('#status', { hasText: text }).waitFor();

/** Returns the JSON of the GLB. */
async function download(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  const bytes = readFileSync(await file.path());
  const gltf = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
  assert.equal(gltf.meshes.length, Number.parseInt(await page.textContent('#status')));
  return gltf;
}

test('a visitor breaks the vase with a click, blasts the wall and downloads the pieces', async (context) => {
  const page = await visit(context, pages[0]);
  await says(page, 'vase.glb is ready');
  await picture(page, 'whole');
  await page.mouse.click(450, 320);
  await says(page, /^\d\d+ pieces/);
  await page.keyboard.down('Shift');
  await page.mouse.click(700, 180);
  await page.keyboard.up('Shift');
  await frames(page, 5);
  await picture(page, 'broken');
  const gltf = await download(page);
  assert.ok(gltf.images.length > 0);

  // They are where they were cut, in the file's own units: the vase is 0.64 m high, and its pieces are falling by now.
  const { matrix } = gltf.nodes.find(({ children }) => children);
  const centroids = gltf.nodes.filter(({ mesh }) => mesh >= 0)
    .map((node) => new Vector3().fromArray(node.matrix, 12).applyMatrix4({ elements: matrix }));
  const { min, max } = new Box3().setFromPoints(centroids);
  assert.ok(min.y > 0 && max.y > 0.5 && max.y < 0.65, `${min.y} to ${max.y}`);
});

test('a visitor drops in models, and is told what is wrong with a bad one', async (context) => {
  const page = await visit(context, pages[0]);
  await says(page, 'vase.glb is ready');
  const drop = async (name, text, copies = 1) => {
    const dataTransfer = await page.evaluateHandle(([fileName, contents, count]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(Array(count).fill(new Blob([contents])), fileName));
      return transfer;
    }, [name, text, copies]);
    await page.dispatchEvent('canvas', 'drop', { dataTransfer });
  };
  await drop('notes.txt', 'words');
  await says(page, 'That is not a GLB');
  await drop('<b>cut.glb', 'glTF');
  await says(page, '<b>cut.glb could not be read');
  await drop('vast.obj', '#'.repeat(1e6), 301);
  await says(page, 'vast.obj is over 300 MB');
  await drop('empty.obj', '# Nothing');
  await says(page, 'empty.obj cannot be broken');
  await drop('Open Té.OBJ', '\ufeffv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 1 3 2\r\nf 1 2 4\r\nf 1 4 3\r\n');
  await says(page, /Open Té.OBJ is ready/);
  await page.click('#break');
  await says(page, /^\d\d+ pieces/);

  for (const line of process.env.SUNDER_MODELS?.split('\n') ?? []) {
    const files = line.split('\t');
    await page.setInputFiles('#files', files);
    await says(page, `${basename(files[0])} is ready`);
    await page.click('#break');
    await says(page, /^\d\d+ pieces/);
    await picture(page, basename(files[0]));
    await download(page);
    console.log(basename(files[0]), await page.textContent('#status'));
  }
});

test('a click on the wall of the example changes what is drawn there', async (context) => {
  const page = await visit(context, pages[1]);
  await page.waitForSelector('canvas');
  await frames(page, 10);
  const clip = { x: 690, y: 140, width: 20, height: 20 };
  const before = await picture(page, 'before', clip);
  assert.ok(before.equals(await picture(page, 'before', clip)));
  await page.mouse.click(700, 150);
  await frames(page, 10);
  assert.ok(!before.equals(await picture(page, 'after', clip)));
  await picture(page, 'example');
});
