import type { WorldInfo } from 'farfield';

/** Each has a picture here, as have the kinds of land and the demo. `make.ts` draws them. */
export const starterSet: Pick<WorldInfo, 'materials' | 'species'> = {
  materials: ['grass', 'turf', 'forest-floor', 'scree', 'rock', 'snow', 'cobblestone'],
  species: ['spruce', 'larch', 'pine', 'beech', 'birch', 'bush', 'boulder'],
};

export const pictureAddress = (name: string) => `pictures/${name}.webp`;

export const pictureOf = (member: string) =>
  [...starterSet.materials, ...starterSet.species].includes(member) ? pictureAddress(member) : undefined;
