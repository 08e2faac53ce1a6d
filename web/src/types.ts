/** Metres from the world's centre: X east, Y up (the source's elevation), Z south. */
export type Vec3 = readonly [x: number, y: number, z: number];

export interface Camera {
  eye: Vec3;
  at: Vec3;
  up?: Vec3;
  /** The vertical field of view in degrees; 60 at first. */
  fov?: number;
}

/** `auto` walks when the camera is put near the ground, and flies otherwise. With `none` the camera is the host's. */
export type ControlMode = 'walk' | 'fly' | 'orbit' | 'none' | 'auto';

/** Booleans stand for `on` and `off`. */
export type SettingValue = string | number | boolean;

export interface ViewerOptions {
  /** The folder that `farfield build` wrote. */
  world: string | URL;
  /** Its drawing size follows its CSS size. Without one, the host draws with `render` into its own textures. */
  canvas?: HTMLCanvasElement;
  /** To share with another renderer. The viewer never destroys it. */
  device?: GPUDevice;
  /** Whether the viewer draws by itself, as it does when it has a canvas. */
  loop?: boolean;
  /** `auto` when the viewer draws by itself, else `none`. */
  controls?: ControlMode;
  /** The world's start view unless given. */
  camera?: Camera;
  /** `quality` is `auto` when the viewer draws by itself, else `high`. */
  settings?: Readonly<Record<string, SettingValue>>;
  /** Canvas pixels per CSS pixel; the display's, up to 2, unless given. */
  pixelRatio?: number;
  /** Makes every request for the world's files: to add headers, rewrite addresses or read from a store. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Disposes of the viewer, also while it is being created. */
  signal?: AbortSignal;
}

/** The host's textures, which a frame overwrites: of one size and one sample, with RENDER_ATTACHMENT usage. */
export interface Target {
  /** 8- and 10-bit formats receive sRGB, and float formats linear values. The canvas unless given. */
  color?: GPUTexture;
  depth?: GPUTexture;
  /** The planes of the host's projection, for the values in `depth` only. `far` may be Infinity. */
  near?: number;
  far?: number;
  reversedDepth?: boolean;
  /** If false, `color` receives exposed radiance, for the host's own tone mapping. */
  toneMapped?: boolean;
  shared?: SharedLight;
}

/** The host's textures, through which its objects share the world's light. `farfield/shared_light.wgsl` reads them. */
export interface SharedLight {
  /** 16 x 1 in rgba32uint. */
  numbers: GPUTexture;
  /** 512 x 320 in rgba16float. */
  table: GPUTexture;
  /** About half as wide and high as the target, in rgba16float. With it, `depth` holds the bed of water and not its surface. */
  water?: GPUTexture;
  /** Three layers of depth. */
  shadows?: GPUTexture;
  /** The depth of the host's objects in each of `casterViews`. */
  casters?: readonly (GPUTexture | null)[];
}

/** An orthographic view along the sun's rays, from a near plane at `camera.eye` to a far one at `camera.at`. */
export interface CasterView {
  camera: Required<Camera>;
  halfWidth: number;
}

export interface FrameOptions extends Target {
  camera?: Camera;
  /** Drives wind and water; the time since the viewer was created unless given. */
  seconds?: number;
}

export interface Stick {
  /** Where the thumb came down, in the CSS pixels of `clientX` and `clientY`. */
  origin: readonly [x: number, y: number];
  /** How far it has moved from there, to the right and down. A length of 1 is full pace. */
  push: readonly [x: number, y: number];
}

export interface Credit {
  title: string;
  author: string;
  license: string;
  url: string;
}

export interface WorldInfo {
  title: string;
  /** The corners of the box that holds the ground. */
  low: Vec3;
  high: Vec3;
  start: Required<Camera>;
  georeferenced: boolean;
  hasTour: boolean;
  /** The site has labels or tracks. */
  hasNames: boolean;
  /** The names of those that `guide.showScenario` switches between. The site opens with the first. */
  scenarios: string[];
  /** The names that edits may use. */
  species: string[];
  materials: string[];
  /** The models that edits may place, each with the corners of its box in metres from its origin. */
  props: { name: string; low: Vec3; high: Vec3 }[];
  credits: Credit[];
}

export interface Ground {
  position: Vec3;
  normal: Vec3;
}

/** The sea, a lake or a river at a place. */
export interface Water {
  /** The height of its surface, and how far that is above the ground. */
  level: number;
  depth: number;
  /** Metres a second. Its Y is zero. */
  current: Vec3;
}

export interface Tree {
  /** The foot of the trunk. */
  position: Vec3;
  species: string;
  height: number;
  crownRadius: number;
  trunkRadius: number;
  /** Radians about Y. */
  yaw: number;
}

export interface Picked {
  position: Vec3;
  /** Both are null for the ground. */
  tree: Tree | null;
  /** With the id of its feature, which for a bridge is the road. Only a prop has a `model`. */
  solid: { type: 'bridge' | 'prop' | 'building'; id: string; model: string } | null;
}

/** Where a point of the world is in the picture. */
export interface Projection {
  /** In the units of `pick`. Out of view, even behind the eye, they lie on the side to turn to. */
  x: number;
  y: number;
  /** From the eye, in metres. */
  distance: number;
  inView: boolean;
  /** It is out of view, or the ground, a plant or a solid is in front of it. Water hides nothing. */
  hidden: boolean;
}

export interface SettingInfo {
  key: string;
  help: string;
  value: string;
  kind: 'number' | 'integer' | 'switch' | 'choice' | 'color' | 'text';
  low: number;
  high: number;
  choices: string[];
}

/** Colours are linear irradiance with the exposure applied, which is what three.js's lights take. */
export interface Sunlight {
  toSun: Vec3;
  sun: Vec3;
  sky: Vec3;
  ground: Vec3;
  /** What a sundial would show, from 0 to 24. */
  solarHour: number;
}

export interface Statistics {
  frames: number;
  cpuMs: number;
  /** GPU times, while `measuring` is on and the device has timestamp queries. */
  passes: { name: string; ms: number }[];
  terrainTriangles: number;
  meshTriangles: number;
  meshes: number;
  cards: number;
  crowns: number;
  gpuBytes: number;
  cachedBytes: number;
  fetchedBytes: number;
  wasmBytes: number;
}

export interface Progress {
  /** Of the files asked for since the view was last complete, the share that has come. */
  fraction: number;
  pendingFiles: number;
  fetchedBytes: number;
}

export const stressPaths = ['run', 'climb', 'border', 'turn', 'teleport'] as const;
export type StressPath = (typeof stressPaths)[number];

/** The forms of `farfield bench`: its --json, its table and its --plot. */
export interface StressReport {
  json: string;
  table: string;
  svg: string;
}
