/** A project's files by their paths from its folder, with `/` between folders. One of them is `world.toml`. */
export type ProjectFiles = ReadonlyMap<string, Blob>;

/** A key of world.toml. */
export interface RecipeKey {
  /** Absent at the top level. */
  table?: 'terrain' | 'materials' | 'species' | 'props' | 'climate';
  /** Which `[[materials]]`, `[[species]]` or `[[props]]` table, from 0. */
  index?: number;
  /** Such as `spacing` or `height_range`. At the top level, `materials` means a table more of those. */
  key: string;
}

/** One line of what the builder understood, or assumed. It may quote the project, so show it as text. */
export interface Note {
  text: string;
  /** The keys that correct an assumption, the likeliest first. Empty if the line only informs. */
  keys: RecipeKey[];
}

export interface BuildOptions {
  /** Stops the build at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** `share` runs from 0 to 1 within each named step. */
  onProgress?: (step: string, share: number) => void;
  onNote?: (note: Note) => void;
  /** False leaves out the file that `edits` names, for an editor that applies it live. Default true. */
  withEdits?: boolean;
  /** True adds the viewer's pages, so that the site is ready for a static host. Default false. */
  pages?: boolean;
  /** With `pages`: a WebP picture of the start view, which the site shows while it loads. */
  still?: Blob;
}

export interface BuiltSite {
  /** By their paths in the site: `world.farfield`, `data/…` and, with `pages`, `index.html` and the rest. */
  files: ReadonlyMap<string, Blob>;
  /** All that `onNote` was given. */
  notes: Note[];
}

/** What a dropped thing is. A `mask` may serve a material's or a species' rule, and a `map` is OpenStreetMap's. */
export type SourceKind =
  | 'recipe'
  | 'edits'
  | 'elevation'
  | 'model'
  | 'material'
  | 'mask'
  | 'orthophoto'
  | 'tree list'
  | 'sky'
  | 'land cover'
  | 'map'
  | 'track'
  | FeatureKind;

/** What the shapes of a vector file may stand for. */
export type FeatureKind = 'roads' | 'rivers' | 'areas' | 'lakes' | 'buildings' | 'labels';

/** One of the things in a drop. */
export interface Source {
  /** What world.toml should name: a file, a zip or a folder. It is `.` for the loose maps of a texture set. */
  path: string;
  /** What it can be, the likeliest first. Empty if it is none of them, and then `problem` says why. */
  kinds: SourceKind[];
  /** The dropped files that it consists of, such as a model's textures or a grid's `.prj`. */
  files: string[];
  problem?: string;
}

export interface BuilderOptions {
  /** The folder that `bundleBuilder` wrote, such as `new URL('builder/', location.href)`. */
  folder: URL | string;
  /** In place of Poly Haven's API, for `"polyhaven:ID"`. */
  polyHaven?: URL | string;
}
