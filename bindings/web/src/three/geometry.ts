// Between the meshes of three.js and those of Sunder.

import * as THREE from 'three';
import type { Given, Mesh } from '../index.js';

/** Everything that an object shows, as one mesh. */
export interface Gathered {
  mesh: Given<Mesh>;

  /** By the material ids of `mesh`. */
  materials: THREE.Material[];
}

const uvNames = ['uv', 'uv1', 'uv2', 'uv3'];

/** The position and the rotation of an object. Its scale is not in it, and goes into the vertices instead. */
export function frameOf(object: THREE.Object3D): THREE.Matrix4 {
  const position = object.getWorldPosition(new THREE.Vector3());
  const rotation = object.getWorldQuaternion(new THREE.Quaternion()).normalize();
  return new THREE.Matrix4().compose(position, rotation, new THREE.Vector3(1, 1, 1));
}

export function plainInside(): THREE.Material {
  return new THREE.MeshStandardMaterial({ color: 0xcfc6b8, roughness: 1 });
}

/** A mesh, or one instance of it. */
interface Source {
  object: THREE.Mesh;
  matrix: THREE.Matrix4;
  first: number;
  count: number;
}

function findSources(root: THREE.Object3D): Source[] {
  const toFrame = frameOf(root).invert();
  const sources: Source[] = [];
  let first = 0;
  const visit = (node: THREE.Object3D): void => {
    const object = node as THREE.InstancedMesh;
    if (object.isMesh && object.geometry.hasAttribute('position')) {
      const count = object.geometry.getAttribute('position').count;
      for (let instance = 0; instance < (object.isInstancedMesh ? object.count : 1); ++instance, first += count) {
        const matrix = new THREE.Matrix4();
        if (object.isInstancedMesh) object.getMatrixAt(instance, matrix);
        sources.push({ object, matrix: matrix.premultiply(object.matrixWorld).premultiply(toFrame), first, count });
      }
    }
    node.children.filter((child) => child.visible).forEach(visit);
  };
  root.updateMatrixWorld(true);
  visit(root);
  return sources;
}

/** One attribute of all sources, with `missing` where they lack it, or nothing if they all do. */
function join(sources: Source[], name: string, width: number, missing = 0): Float32Array | undefined {
  if (!sources.some(({ object }) => object.geometry.hasAttribute(name))) return undefined;
  const values = new Float32Array(width * sources.reduce((sum, { count }) => sum + count, 0)).fill(missing);
  for (const { object, first, count } of sources) {
    if (!object.geometry.hasAttribute(name)) continue;
    const attribute = object.geometry.getAttribute(name);
    for (let axis = 0; axis < Math.min(width, attribute.itemSize); ++axis) {
      for (let vertex = 0; vertex < count; ++vertex) {
        values[(first + vertex) * width + axis] = attribute.getComponent(vertex, axis);
      }
    }
  }
  return values;
}

const boneOrigin = new THREE.Vector3();

/** Turns a direction at a vertex as its bones do. */
function bend(object: THREE.Mesh, vertex: number, direction: THREE.Vector3): void {
  const skin = object as THREE.SkinnedMesh;
  if (!skin.isSkinnedMesh) return;
  skin.applyBoneTransform(vertex, direction).sub(skin.applyBoneTransform(vertex, boneOrigin.set(0, 0, 0)));
}

/** Takes a source's vertices, as its bones and morph targets now pose them, to the common frame. */
function transform({ object, matrix, first, count }: Source, positions: Float32Array, normals?: Float32Array,
  tangents?: Float32Array): void {
  const vector = new THREE.Vector3();
  const normalMatrix = new THREE.Matrix3().getNormalMatrix(matrix);
  const side = Math.sign(matrix.determinant());
  for (let vertex = first; vertex < first + count; ++vertex) {
    object.getVertexPosition(vertex - first, vector).applyMatrix4(matrix).toArray(positions, 3 * vertex);
    if (normals) {
      bend(object, vertex - first, vector.fromArray(normals, 3 * vertex));
      vector.applyNormalMatrix(normalMatrix).toArray(normals, 3 * vertex);
    }
    if (tangents) {
      bend(object, vertex - first, vector.fromArray(tangents, 4 * vertex));
      vector.transformDirection(matrix).toArray(tangents, 4 * vertex);
      tangents[4 * vertex + 3] *= side;
    }
  }
}

/** Joins the visible meshes of an object and of its descendants, in its `frameOf`. */
export function gather(root: THREE.Object3D): Gathered {
  const sources = findSources(root);
  const positions = join(sources, 'position', 3) ?? new Float32Array();
  const normals = join(sources, 'normal', 3);
  const tangents = join(sources, 'tangent', 4);
  const uvs = uvNames.map((name) => join(sources, name, 2) ?? []);
  const indices: number[] = [];
  const ids: number[] = [];
  const materials: THREE.Material[] = [];
  for (const source of sources) {
    transform(source, positions, normals, tangents);
    const { geometry, material } = source.object;
    const order = source.matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const drawn = geometry.drawRange;
    for (const group of Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }]) {
      const look = Array.isArray(material) ? material[group.materialIndex ?? 0] : material;
      if (!look) continue;
      const id = materials.includes(look) ? materials.indexOf(look) : materials.push(look) - 1;
      const end = Math.min(group.start + group.count, drawn.start + drawn.count, geometry.index?.count ?? source.count);
      for (let corner = Math.max(group.start, drawn.start); corner + 3 <= end; corner += 3) {
        for (const k of order) indices.push(source.first + (geometry.index?.getX(corner + k) ?? corner + k));
        ids.push(id);
      }
    }
  }
  const colors = join(sources, 'color', 4, 1);
  return { mesh: { positions, indices, normals, tangents, colors, uvs, materials: ids }, materials };
}

/** It takes over the arrays of `mesh`, and has a group for each run of triangles of one material id. */
export function toGeometry(mesh: Mesh): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(mesh.indices, 1));
  const set = (name: string, values: Float32Array, width: number): void => {
    if (values.length > 0) geometry.setAttribute(name, new THREE.BufferAttribute(values, width));
  };
  set('position', mesh.positions, 3);
  set('normal', mesh.normals, 3);
  set('tangent', mesh.tangents, 4);
  // An alpha would make three.js compile another shader, so it is left out unless it says something.
  if (mesh.colors.some((value, index) => index % 4 === 3 && value !== 1)) set('color', mesh.colors, 4);
  else set('color', mesh.colors.filter((_, index) => index % 4 < 3), 3);
  uvNames.forEach((name, index) => set(name, mesh.uvs[index], 2));

  const triangles = mesh.indices.length / 3;
  for (let first = 0, end = 1; end <= triangles; ++end) {
    if (end < triangles && mesh.materials[end] === mesh.materials[first]) continue;
    geometry.addGroup(3 * first, 3 * (end - first), mesh.materials[first] ?? 0);
    first = end;
  }
  return geometry;
}
