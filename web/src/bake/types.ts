export const layouts = ['hemi-octahedral', 'octahedral', 'azimuth-elevation', 'ring'] as const;
export const conventions = ['farfield', 'three', 'godot'] as const;

/** The address of a .gltf or .glb file, the contents of one that needs no other, or one with all that it names. */
export type ModelSource = string | URL | Blob | ArrayBuffer | Uint8Array | File[];

/** As the options of `farfield bake`, with the same defaults. */
export interface BakeOptions {
  layout?: (typeof layouts)[number];
  frames?: number;
  rows?: number;
  tileSize?: number;
  samples?: number;
  convention?: (typeof conventions)[number];
  normals?: 'model' | 'view';
  mips?: boolean;
  /** Without one, a device is opened for this bake. */
  device?: GPUDevice;
}

type Vector = [number, number, number];

/** The contents of atlas.json. */
export interface AtlasDescription {
  version: number;
  convention: (typeof conventions)[number];
  layout: (typeof layouts)[number];
  frames: number;
  columns: number;
  rows: number;
  tile_size: number;
  mips: number;
  center: Vector;
  radius: number;
  normal_space: 'model' | 'view';
  images: Record<string, string>;
  tiles: { column: number; row: number; direction: Vector; right: Vector; up: Vector }[];
}

export interface BakedImpostor {
  description: AtlasDescription;
  /** By file name. They are not premultiplied, and a 2D canvas would lose their padding. */
  images: Record<string, ImageData>;
  milliseconds: number;
  /** atlas.json and the PNG files, by name, as `farfield bake` writes them. */
  files(): Record<string, Uint8Array>;
}
