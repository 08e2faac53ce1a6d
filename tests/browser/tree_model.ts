import { createRequire } from 'node:module';
import { Document, type Material, type Node, NodeIO, TextureInfo } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { type BufferGeometry, ConeGeometry, CylinderGeometry, PlaneGeometry } from 'three';

function nodeOf(document: Document, geometry: BufferGeometry, material: Material): Node {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', array: ArrayLike<number> | undefined) =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(type === 'SCALAR' ? Uint16Array.from(array ?? []) : Float32Array.from(array ?? []));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', geometry.getAttribute('position').array))
    .setAttribute('NORMAL', accessor('VEC3', geometry.getAttribute('normal').array))
    .setAttribute('TEXCOORD_0', accessor('VEC2', geometry.getAttribute('uv').array))
    .setIndices(accessor('SCALAR', geometry.getIndex()?.array))
    .setMaterial(material.setMetallicFactor(0));
  return document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
}

/** A GLB file with Draco: a panel that is two of its images wide and high. They clamp across, and mirror down. */
export async function packedPanelModel(): Promise<Uint8Array> {
  const document = new Document();
  const ramps = Array.from({ length: 64 * 64 }, (_, i) => [4 * (i % 64), 4 * Math.floor(i / 64), 0, 255]);
  const image = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(encode({ width: 64, height: 64, data: Uint8Array.from(ramps.flat()) }));
  const material = document.createMaterial().setBaseColorTexture(image).setDoubleSided(true);
  const { CLAMP_TO_EDGE: clamp, MIRRORED_REPEAT: mirror } = TextureInfo.WrapMode;
  if (clamp && mirror) material.getBaseColorTextureInfo()?.setWrapS(clamp).setWrapT(mirror);
  const panel = new PlaneGeometry(2, 2).rotateX(-0.6);
  const uvs = panel.getAttribute('uv').array;
  uvs.set(uvs.map((value) => 2 * value));
  document.createScene().addChild(nodeOf(document, panel, material));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const draco = createRequire(import.meta.url)('draco3dgltf') as { createEncoderModule(): Promise<unknown> };
  return new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .writeBinary(document);
}

/** A GLB file: a brown trunk and a leaning, striped green cone, in mirrored and scaled nodes. It is 6 m tall. */
export async function treeModel(): Promise<Uint8Array> {
  const document = new Document();
  const stripes = Uint8Array.from(
    { length: 4 * 16 * 16 },
    (_, i) => [60, 150, 50, i % 512 < 384 ? 255 : 0][i % 4] ?? 0,
  );
  const image = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(encode({ width: 16, height: 16, data: stripes }));
  const leaves = document.createMaterial().setBaseColorTexture(image).setAlphaMode('MASK').setDoubleSided(true);
  const bark = document.createMaterial().setBaseColorFactor([0.3, 0.12, 0.05, 1]);
  const crown = nodeOf(document, new ConeGeometry(1, 2, 12, 1, true), leaves)
    .setTranslation([0.6, 4, 0])
    .setScale([-1.8, 2, 1.2]);
  const trunk = nodeOf(document, new CylinderGeometry(0.3, 0.4, 3, 12), bark).setTranslation([0, 1.5, 0]);
  document.createScene().addChild(crown).addChild(trunk);
  return new NodeIO().writeBinary(document);
}

/** A GLB file with all that a prop may have: a drum 4 m wide and high, under a cut-out node named `vane`. */
export async function beaconModel(): Promise<Uint8Array> {
  const document = new Document();
  const imageOf = (...texels: number[]) =>
    document
      .createTexture()
      .setMimeType('image/png')
      .setImage(encode({ width: 2, height: 1, data: Uint8Array.from(texels) }));
  const glowing = document
    .createMaterial()
    .setBaseColorFactor([0.1, 0.1, 0.1, 1])
    .setNormalTexture(imageOf(150, 128, 250, 255, 100, 128, 250, 255))
    .setMetallicRoughnessTexture(imageOf(0, 90, 255, 255, 0, 200, 0, 255))
    .setEmissiveFactor([1, 0, 1])
    .setEmissiveTexture(imageOf(255, 255, 255, 255, 230, 230, 230, 255));
  const holed = document
    .createMaterial()
    .setBaseColorTexture(imageOf(200, 200, 200, 255, 0, 0, 0, 0))
    .setAlphaMode('MASK');
  const drum = nodeOf(document, new CylinderGeometry(2, 2, 4, 12), glowing).setTranslation([0, 2, 0]);
  const vane = nodeOf(document, new PlaneGeometry(4, 2), holed).setName('vane').setTranslation([0, 5, 0]);
  holed.setMetallicFactor(1);
  document.createScene().addChild(drum).addChild(vane);
  return new NodeIO().writeBinary(document);
}
