// Levels of detail, for src/import/web/models.cpp.
import type { SimplifierFlags } from 'meshoptimizer/simplifier';
import { onDemand, type Services } from '../../../web/src/import/tool.ts';

const simplifier = onDemand('The mesh simplifier', async () => {
  const { MeshoptSimplifier } = await import('meshoptimizer/simplifier');
  await MeshoptSimplifier.ready;
  return MeshoptSimplifier;
});

const encoder = onDemand('The mesh optimiser', async () => {
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  await MeshoptEncoder.ready;
  return MeshoptEncoder;
});

interface Collapsing {
  vertices: number;
  indexCount: number;
  tolerance: number;
  uvWeight: number;
  prune: boolean;
  permissive: boolean;
}

/** A position, and texture coordinates. */
const floatsPerVertex = 5;

export const simplifyingServices: Services = {
  async simplify({ vertices, indexCount, tolerance, uvWeight, prune, permissive }: Collapsing, { buffer }) {
    const floats = new Float32Array(buffer, 0, vertices * floatsPerVertex);
    const indices = new Uint32Array(buffer, floats.byteLength);
    const uvs = new Float32Array(2 * vertices).map((_, i) => floats[(i >> 1) * floatsPerVertex + 3 + (i & 1)] ?? 0);
    const flags: SimplifierFlags[] = ['ErrorAbsolute'];
    if (prune) flags.push('Prune');
    if (permissive) flags.push('Permissive');
    const weights = uvWeight > 0 ? [uvWeight, uvWeight] : [];
    const target = Math.min(indexCount - (indexCount % 3), indices.length);
    const [data, value] = (await simplifier()).simplifyWithAttributes(
      ...([indices, floats, floatsPerVertex, uvs, 2, weights, null, target, tolerance, flags] as const),
    );
    return { value, data };
  },

  async orderTriangles(_: null, { buffer }) {
    const indices = new Uint32Array(buffer);
    // It renumbers the vertices too, which is undone.
    const [newFromOld, count] = (await encoder()).reorderMesh(indices, true, false);
    const oldFromNew = new Uint32Array(count);
    for (const [old, renumbered] of newFromOld.entries()) if (renumbered < count) oldFromNew[renumbered] = old;
    return { data: indices.map((index) => oldFromNew[index] ?? 0) };
  },
};
