import type { BakedImpostor, BakeOptions, ModelSource } from './bake/types.ts';

export type { AtlasDescription, BakedImpostor, BakeOptions, ModelSource } from './bake/types.ts';

/** Bakes the impostor atlas of a glTF model, as `farfield bake` does. The baker is downloaded on first use. */
export async function bake(model: ModelSource, options: BakeOptions = {}): Promise<BakedImpostor> {
  return (await import('./bake/baker.ts')).bake(model, options);
}
