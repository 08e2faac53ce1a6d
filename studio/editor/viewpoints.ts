// The views of world.toml as cameras. src/builder/view_recipe.cpp places them in a site.
import type { Camera, Vec3, Viewer } from 'farfield';
import { readRecipe } from '../recipe/recipe.ts';

type Position = Vec3 | { lon: number; lat: number; y?: number; above?: number };

const walkersEyeMetres = 1.7;

async function inMetres(viewer: Viewer, position: Position, usuallyAbove: number): Promise<Vec3> {
  if (!('lon' in position)) return position;
  const { x, z } = viewer.positionOf(position.lon, position.lat);
  return [x, position.y ?? ((await viewer.heightAt(x, z)) || 0) + (position.above ?? usuallyAbove), z];
}

/** Of a [start] or a [[tour]] table. */
export async function cameraOf(viewer: Viewer, table: unknown): Promise<Camera> {
  const { eye, at } = table as Record<'eye' | 'at', Position>;
  return { eye: await inMetres(viewer, eye, walkersEyeMetres), at: await inMetres(viewer, at, 0) };
}

/** What visitors see first: the recipe's start view, which may be newer than the site's. */
export async function startViewOf(viewer: Viewer, recipe: string): Promise<Camera> {
  const { start } = readRecipe(recipe);
  return { ...viewer.world.start, ...(start ? await cameraOf(viewer, start) : {}) };
}
