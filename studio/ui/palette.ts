import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Ban, Image, Plus } from 'lucide';
import type { Editor } from '../page/editor.ts';
import { pictureAddress } from '../pictures/index.ts';
import { readRecipe, sourceOf } from '../recipe/recipe.ts';
import { type MemberKind, tableOfMember } from '../recipe/members.ts';
import { starterSet } from '../recipe/starter_set.ts';
import type { Stamp } from '../tools/stamps.ts';
import { icon } from './controls.ts';
import { attempt } from './dialogs.ts';

export interface Tile {
  name: string;
  picture: unknown;
  /** Undefined for a tile that is a plain button. */
  chosen?: boolean;
  choose(): unknown;
}

export function palette(label: string, tiles: readonly Tile[]) {
  const tile = (tile: Tile) =>
    html`<button
      class="tile"
      title=${tile.name}
      aria-pressed=${tile.chosen ?? nothing}
      @click=${() => attempt(() => tile.choose())}
    >
      <span class="picture">${tile.picture}</span><span class="name">${tile.name}</span>
    </button>`;
  return html`<div role="group" aria-label=${label}>
    <div class="label">${label}</div>
    <div class="palette">${tiles.map(tile)}</div>
  </div>`;
}

export const noneTile = (name: string, chosen: boolean, choose: () => unknown): Tile => ({
  name,
  picture: icon(Ban),
  chosen,
  choose,
});
export const moreTile = (choose: () => unknown): Tile => ({ name: 'More…', picture: icon(Plus), choose });

export function memberPicture({ session, portraits }: Editor, kind: MemberKind, name: string) {
  const table = tableOfMember(readRecipe(session.builtRecipe), kind, name);
  const source = table ? sourceOf(table) : `starter:${name}`;
  const stock = [...starterSet.materials, ...starterSet.species].find((member) => source === `starter:${member}`);
  const key = JSON.stringify([kind, name, source, table?.tile_size, table?.up]);
  const address = stock ? pictureAddress(stock) : session.world && portraits.of(session.world, { kind, name }, key);
  return address ? html`<img src=${address} alt="" draggable="false" />` : icon(Image);
}

export function propPicture({ session: { world }, portraits }: Editor, name: string) {
  const key = JSON.stringify(world?.viewer.world.props.find((prop) => prop.name === name));
  const address = world && portraits.of(world, { kind: 'prop', name }, key);
  return address ? html`<img src=${address} alt="" draggable="false" />` : icon(Image);
}

/** Shaded as if lit from the north-west. */
export function stampPicture(stamp: Stamp) {
  return guard([stamp], () => {
    const { heights } = stamp;
    const side = heights.length;
    const shade = (height: number, x: number, y: number) =>
      50 + 110 * height + 16 * side * (height - (heights[y - 1]?.[x - 1] ?? height));
    const pixels = heights.flatMap((row, y) =>
      row.flatMap((height, x) => [1, 0.96, 0.86, 255].map((tint) => tint * Math.max(shade(height, x, y), 1))),
    );
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), side), 0, 0);
    return canvas;
  });
}
