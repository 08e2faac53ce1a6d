/** `[x, z]` in metres, or WGS 84 degrees in a world that has a place on Earth. */
export type Place = readonly [x: number, z: number] | { readonly lon: number; readonly lat: number };

/** A place at a height: `[x, y, z]` in metres, or degrees with a `y`. */
export type Point =
  readonly [x: number, y: number, z: number] | { readonly lon: number; readonly lat: number; readonly y: number };

/** One name, several in equal shares, or names with their weights. */
export type SpeciesMix = string | readonly string[] | Readonly<Record<string, number>>;

interface InLayer {
  /** A name of your choice, by which a `layer` edit can hide it. */
  layer?: string;
}

/** Where a stroke acts: within `radius` metres of a path of one point or more, or in a polygon. */
export type Brush = InLayer & {
  /** The width of the soft edge in metres: inside the radius, or outside the polygon. */
  edge?: number;
} & (
    | {
        path: readonly Place[];
        radius: number;
        /** From 0 to 1 for each point of the path, as a pen gives it. */
        pressure?: readonly number[];
      }
    | { polygon: readonly Place[] }
  );

/** Each `strength` is from 0 to 1, and 1 unless given. */
export type Stroke = Brush &
  (
    | { type: 'raise'; amount: number }
    /** Without a `height`, that of the ground at the first point. */
    | { type: 'flatten'; height?: number; strength?: number }
    | { type: 'smooth'; strength?: number }
    /** An even slope along the path. Without `from` and `to`, between the heights of the ground at its ends. */
    | { type: 'ramp'; from?: number; to?: number; strength?: number }
    /** Bumps of up to `amount` metres, about `size` metres wide. */
    | { type: 'roughen'; amount?: number; size?: number; seed?: number }
    | { type: 'erode'; strength?: number }
    /**
     * Adds a picture of heights from 0 to 1, times `amount`, around the first point: rows from the north, or the
     * address of a PNG. It is turned by `yaw` degrees.
     */
    | ({ type: 'stamp'; amount: number; yaw?: number } & (
        { heights: readonly (readonly number[])[] } | { image: string }
      ))
    /** A `material` of null gives the place back to the rules. */
    | { type: 'paint'; material: string | null; strength?: number }
    /** `density` is the share of the species' free places that it fills. */
    | { type: 'scatter'; species: SpeciesMix; density?: number }
    | { type: 'clear'; species?: string | readonly string[] }
  );

/** Acts on the rock within `radius` metres of a path through space. These add up in order. */
export type Carving = { path: readonly Point[]; radius: number } & (
  | {
      type: 'dig' | 'fill';
      /** From 0 to 1: how far its walls wander, up to a third of the radius. */
      roughness?: number;
      /** It is cut off level, so many metres under the path. */
      floor?: number;
      /** It follows a curve through the points, and not straight lines. */
      curved?: boolean;
      /** By default, the world's rock. */
      material?: string;
    }
  /** Rounds off walls. */
  | { type: 'soften'; strength?: number }
  /** Paints walls. A `material` of null leaves them to the rules of the ground. */
  | { type: 'coat'; material: string | null }
);

/** A later feature of the same `id` replaces it. One without an `id` cannot be replaced or removed. */
export type Feature = InLayer & { id?: string } &
  /** A `bridge` runs straight from the height of one end to the other's. A `tunnel` does so under the ground. */
  (
    | Carving
    /** Leaves out the ground, and puts nothing in its place. */
    | { type: 'hole'; path: readonly Place[]; radius: number }
    | { type: 'hole'; polygon: readonly Place[] }
    /** A point light. At an `intensity` of 1, what is a metre away is as bright as in the noon sun. */
    | { type: 'light'; at: Point; color?: string; intensity?: number; reach?: number }
    | { type: 'road'; path: readonly Place[]; width?: number; material?: string; bridge?: boolean; tunnel?: boolean }
    /** Its `height` is from the ground to its eaves. */
    | { type: 'building'; polygon: readonly Place[]; height?: number; roof?: 'tiles' | 'slate' | 'flat' }
    /** Only its own `species` grow in it. */
    | {
        type: 'area';
        polygon: readonly Place[];
        material?: string;
        species?: SpeciesMix;
        density?: number;
        height?: number;
      }
    | { type: 'tree'; species: string; at: Place; height?: number; yaw?: number }
    /** It flows from the first place to the last, and never uphill. */
    | { type: 'river'; path: readonly Place[]; width?: number; depth?: number; level?: number; tolerance?: number }
    /** Floods the hollow around `at`; or fills a polygon, and digs a bed under it. */
    | { type: 'lake'; at: Place; level: number }
    | { type: 'lake'; polygon: readonly Place[]; level?: number; depth?: number; islands?: number }
    /**
     * A name over a place, in plain text. With a `rank` from 0 to 10, 5 by default, it shows from up to 500 m times 2
     * to that power, and of two that collide the higher stays.
     */
    | { type: 'label'; at: Place; text: string; rank?: number; kind?: 'place' | 'peak' | 'water' }
    /** A route over the ground. Its `color` is `#rrggbb` or `#rgb`, and `text` is its name. */
    | { type: 'track'; path: readonly Place[]; color?: string; text?: string }
    | ({
        type: 'prop';
        /** The name of one of `world.props`. */
        model: string;
        /** Of its origin. By default it stands on the ground. */
        y?: number;
        /** Degrees about the upward axis, after the quaternion `rotation`. */
        yaw?: number;
        rotation?: readonly [x: number, y: number, z: number, w: number];
        scale?: number | readonly [x: number, y: number, z: number];
        /** Makes the ground under it level. */
        level?: boolean;
        /** False lets plants grow through it. */
        clear?: boolean;
      } & (
        | { at: Place }
        /** Many copies. The other lists have a number for each, which adds to `yaw` and multiplies `scale`. */
        | { points: readonly Place[]; yaws?: readonly number[]; scales?: readonly number[] }
      ))
  );

export type Edit =
  | Stroke
  | Feature
  | { type: 'remove'; id: string }
  /** Hides or shows all edits of a layer, earlier and later. */
  | { type: 'layer'; name: string; hidden: boolean };

export interface EditOptions {
  /** Several edits are one step to undo. Otherwise each is a step. */
  together?: boolean;
}

/** What has just happened to `viewer.edits`: its last `removed` entries have given way to `added`. */
export interface EditChange {
  cause: 'edit' | 'amend' | 'undo' | 'redo';
  removed: number;
  added: readonly Edit[];
}

/** Where a material lies or a species grows by itself. Ranges are `[least, greatest]`; slopes are in degrees. */
export interface Rule {
  altitude: readonly [number, number];
  slope: readonly [number, number];
  /** These two are for species, and mean what they do in world.toml. */
  density?: number;
  treeLine?: number;
}
