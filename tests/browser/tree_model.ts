import { Document, NodeIO } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { type BufferGeometry, ConeGeometry, CylinderGeometry } from 'three';

/** A GLB file: a brown trunk and a leaning, striped green cone, in mirrored and scaled nodes. It is 6 m tall. */
export async function treeModel(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', array: ArrayLike<number> | undefined) =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(type === 'SCALAR' ? Uint16Array.from(array ?? []) : Float32Array.from(array ?? []));
  const nodeOf = (geometry: BufferGeometry, material: ReturnType<Document['createMaterial']>) => {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', geometry.getAttribute('position').array))
      .setAttribute('NORMAL', accessor('VEC3', geometry.getAttribute('normal').array))
      .setAttribute('TEXCOORD_0', accessor('VEC2', geometry.getAttribute('uv').array))
      .setIndices(accessor('SCALAR', geometry.getIndex()?.array))
      .setMaterial(material.setMetallicFactor(0));
    return document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  };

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
  const crown = nodeOf(new ConeGeometry(1, 2, 12, 1, true), leaves)
    .setTranslation([0.6, 4, 0])
    .setScale([-1.8, 2, 1.2]);
  const trunk = nodeOf(new CylinderGeometry(0.3, 0.4, 3, 12), bark).setTranslation([0, 1.5, 0]);
  document.createScene().addChild(crown).addChild(trunk);
  return new NodeIO().writeBinary(document);
}
