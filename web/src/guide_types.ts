import type { Camera } from './types.ts';

/** A label or a track, with the defaults of its edit filled in. */
export interface Name {
  readonly kind: 'place' | 'peak' | 'water' | 'track';
  /** Either may be empty, but for a label's text. It is plain text, never markup. */
  readonly id: string;
  readonly text: string;
  readonly rank: number;
  /** Of a track's line. */
  readonly color: string;
  /** A label has one. */
  readonly points: readonly (readonly [x: number, z: number])[];
}

/** A name that the picture shows, with its box in the canvas's CSS pixels. */
export interface ShownName {
  name: Name;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The ground along a track, in metres. */
export interface Profile {
  /** On the map, without the climbs. */
  length: number;
  ascent: number;
  descent: number;
  /** At even steps from the start to the end. */
  heights: number[];
}

export interface FilmOptions {
  /** Without one, it films the tour. A world with no tour gets its first track, or else a circle around its start. */
  track?: Name | string;
  /** 1920 x 1080, at 30 frames a second, unless given. */
  width?: number;
  height?: number;
  fps?: number;
  /** Flies faster or slower, so that it takes this long. */
  seconds?: number;
  /** False leaves out labels and tracks. */
  names?: boolean;
  signal?: AbortSignal;
}

export interface FilmFrame {
  /** It is drawn over for the next frame. */
  picture: OffscreenCanvas;
  camera: Camera;
  index: number;
  count: number;
  /** When it is to show, and for how long. */
  seconds: number;
  duration: number;
}

/**
 * Draws a world's labels and tracks, and takes the camera to them. A string stands for the name with that id, or else
 * for the best that `find` gives. It fires `change` when its names, its flight or its scenario have changed.
 */
export interface Guide extends EventTarget {
  /** Those of the site, as live edits have changed them. */
  readonly names: readonly Name[];
  /** Whether they are drawn. */
  visible: boolean;
  /** What they are drawn over: the viewer's canvas, unless a host that draws the world itself gives its own. */
  canvas: HTMLCanvasElement | undefined;
  /** Keeps labels out from under these, such as the page's buttons, and no longer from under earlier ones. */
  avoid(elements: Iterable<Element>): void;
  readonly shown: ShownName[];
  /** The one of those at a point of the canvas. */
  nameAt(x: number, y: number): Name | undefined;
  /** Nothing that is drawn will change until the view or the world does. */
  readonly settled: boolean;

  /** The names that hold every word, whatever the case and accents. The best come first; 20 unless given. */
  find(text: string, limit?: number): Name[];
  profileOf(track: Name | string): Promise<Profile>;

  /** These two give false if the flight was cut short, as it is by steering or by setting the camera. */
  flyTo(name: Name | string): Promise<boolean>;
  /** `from` is in metres along the track, and `speed` in metres a second. */
  follow(track: Name | string, options?: { from?: number; speed?: number }): Promise<boolean>;
  stop(): void;
  /** Where it is taking the camera; and while it follows a track, how far along that is. */
  readonly flight: { name: Name; metres?: number } | null;

  /** One of `world.scenarios`, or null in a world that has none. */
  readonly scenario: string | null;
  /** Keeps the view, the settings and live edits. */
  showScenario(name: string): Promise<void>;

  /** Draws a flight frame by frame, each at full detail, and waits for `take` to deal with each. */
  film(options: FilmOptions, take: (frame: FilmFrame) => unknown): Promise<void>;
}
