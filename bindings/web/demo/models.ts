// Model files in, and a GLB out.

import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const mostBytes = 300e6;

function extensionOf(file: File): string {
  return file.name.slice(file.name.lastIndexOf('.') + 1).toLowerCase();
}

function painted(geometry: THREE.BufferGeometry): THREE.Mesh {
  if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  const vertexColors = geometry.hasAttribute('color');
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: vertexColors ? 'white' : 0x7fa6c9, vertexColors }));
}

type Reader = (file: File, manager: THREE.LoadingManager, all: File[]) => Promise<THREE.Object3D>;

const readGltf: Reader = async (file, manager) =>
  (await new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).parseAsync(await file.arrayBuffer(), '')).scene;

const readers = new Map<string, Reader>(Object.entries<Reader>({
  glb: readGltf,
  gltf: readGltf,
  fbx: async (file, manager) => new FBXLoader(manager).parse(await file.arrayBuffer(), ''),
  stl: async (file) => painted(new STLLoader().parse(await file.arrayBuffer())),
  ply: async (file) => painted(new PLYLoader().parse(await file.arrayBuffer())),
  async obj(file, manager, all) {
    const loader = new OBJLoader(manager);
    const library = all.find((each) => extensionOf(each) === 'mtl');
    if (library) loader.setMaterials(new MTLLoader(manager).parse(await library.text(), ''));
    return loader.parse(await file.text());
  },
}));

/** Reads the model among `files`, which also hold its textures and buffers. It fetches nothing else. */
export async function readModel(files: File[]): Promise<{ name: string; model: THREE.Object3D; missing: string[] }> {
  const file = files.find((each) => readers.has(extensionOf(each)));
  if (!file) throw new Error('That is not a GLB, glTF, OBJ, FBX, STL or PLY file.');
  if (file.size > mostBytes) throw new Error(`${file.name} is over ${mostBytes / 1e6} MB.`);
  const missing: string[] = [];
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = url.slice(url.search(/[^/\\]*$/)).toLowerCase();
    const found = files.find((each) => [each.name, encodeURI(each.name)].some((own) => own.toLowerCase() === name));
    if (!found && !missing.includes(name)) missing.push(name);
    return URL.createObjectURL(found ?? new Blob());
  });
  try {
    return { name: file.name, model: await readers.get(extensionOf(file))!(file, manager, files), missing };
  } catch (error) {
    const cause = missing.length > 0 ? `it needs ${missing.join(', ')} to be dropped with it` : (error as Error).message;
    throw new Error(`${file.name} could not be read: ${cause}`, { cause: error });
  }
}

/** A texture that never arrived would stop the exporter. */
function withoutMissingTextures(material: THREE.Material): THREE.Material {
  const lacking = Object.entries(material).filter(([, value]) => value instanceof THREE.Texture && !value.image);
  return Object.assign(material, Object.fromEntries(lacking.map(([name]) => [name, null])));
}

export async function download(name: string, pieces: THREE.Object3D, materials: THREE.Material[]): Promise<void> {
  materials.forEach(withoutMissingTextures);
  const bytes = (await new GLTFExporter().parseAsync(pieces, { binary: true })) as ArrayBuffer;
  const href = URL.createObjectURL(new Blob([bytes], { type: 'model/gltf-binary' }));
  Object.assign(document.createElement('a'), { href, download: `${name.replace(/\.\w+$/, '')}-pieces.glb` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
