import type { BakedImpostor } from '../../src/bake/types.ts';
import { find } from '../../viewer/dom.ts';

export interface TileWeight {
  tile: number;
  weight: number;
}

const width = 600;

/** The atlas's albedo, with a frame around each tile in use. */
export class AtlasView {
  readonly #canvas = find('#atlas', HTMLCanvasElement);
  readonly #baked: BakedImpostor;
  readonly #albedo: ImageBitmap;

  private constructor(baked: BakedImpostor, albedo: ImageBitmap) {
    this.#baked = baked;
    this.#albedo = albedo;
    this.#canvas.width = albedo.width;
    this.#canvas.height = albedo.height;
  }

  static async of(baked: BakedImpostor): Promise<AtlasView> {
    const albedo = baked.images['albedo.png'] ?? new ImageData(1, 1);
    return new AtlasView(baked, await createImageBitmap(albedo, { resizeWidth: width, resizeQuality: 'high' }));
  }

  show(inUse: TileWeight[]): void {
    const context = this.#canvas.getContext('2d');
    if (!context) return;
    const { columns, tiles } = this.#baked.description;
    const side = width / columns;
    context.fillStyle = '#b8c4d0';
    context.fillRect(0, 0, width, this.#canvas.height);
    context.drawImage(this.#albedo, 0, 0);
    context.strokeStyle = '#e8590c';
    for (const { tile, weight } of inUse) {
      const place = tiles[tile];
      if (!place || weight < 0.005) continue;
      context.lineWidth = 1 + 6 * weight;
      context.strokeRect(place.column * side, place.row * side, side, side);
    }
  }
}
