import type { Camera, Viewer } from 'farfield';
import { readRecipe } from '../recipe/recipe.ts';

const type = 'image/webp';

/** What visitors see first: the recipe's start view, which may be newer than the site's. */
export function startViewOf(viewer: Viewer, recipe: string): Camera {
  return { ...viewer.world.start, ...(readRecipe(recipe).start as Partial<Camera> | undefined) };
}

/** The picture that a site shows while it loads. A site can do without, if this browser cannot make it. */
export async function drawStill(viewer: Viewer, recipe: string): Promise<Blob | undefined> {
  const { camera } = viewer;
  viewer.camera = startViewOf(viewer, recipe);
  const picture = await viewer.screenshot({ width: 960, height: 540, type }).catch(() => undefined);
  viewer.camera = camera;
  return picture?.type === type ? picture : undefined;
}
