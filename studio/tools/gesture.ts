// What a tool is given, and what it does with the pointer. Nothing here knows of the page.
import type { Edit, Feature, Place, Tree, Vec3 } from 'farfield';
import type { Draft } from '../editor/draft.ts';
import type { Vec2 } from '../editor/vectors.ts';
import type { Toolbox } from './toolbox.ts';

export interface Pointer {
  screen: Vec2;
  /** Undefined over the sky. */
  ground: Vec3 | undefined;
  /** Of the ground there; and the start and the unit direction of the ray through the pointer. */
  normal?: Vec3;
  eye?: Vec3;
  way?: Vec3;
  /** Only a pen has it. */
  pressure?: number;
  /** Ctrl, Shift and Alt. */
  invert?: boolean;
  smooth?: boolean;
  sample?: boolean;
  /** A finger needs larger targets. */
  coarse?: boolean;
}

/** Drawn over the world: a ball where it is, and the rest on the ground. */
export type Mark =
  | { kind: 'ball'; at: Vec3; radius: number; faint?: boolean }
  | { kind: 'ring'; at: Vec2; radius: number; faint?: boolean }
  | { kind: 'line'; points: readonly Vec2[]; closed?: boolean; faint?: boolean }
  | { kind: 'handle'; at: Vec2; faint?: boolean; chosen?: boolean };

export interface Bench {
  readonly toolbox: Toolbox;
  /** Those with an id, that have not been removed. */
  readonly features: ReadonlyMap<string, Feature>;
  isHidden(layer: string | undefined): boolean;
  begin(label: string): Pick<Draft, 'set' | 'finish' | 'cancel' | 'open'>;
  edit(label: string, ...edits: Edit[]): void;
  metresOf(place: Place): Vec2;
  /** The nearest place in the world. */
  inside(place: Vec2): Vec2;
  screenOf(place: Vec2): Vec2 | undefined;
  /** How many metres a pixel spans there. */
  pixelAt(point: Vec3): number;
  /** The id of the label or track whose text shows there. */
  nameAt(screen: Vec2): string | undefined;
  /** The tree there, or the id of the feature whose solid is. */
  thingAt(screen: Vec2): Promise<Tree | string | undefined>;
}

export type Command = 'finish' | 'cancel' | 'delete';

export interface Gesture {
  down(pointer: Pointer): void | Promise<void>;
  drag(pointer: Pointer): void;
  up(): void;
  /** While the pointer is down, whether it moves or not. */
  hold?(seconds: number): void;
  /** Enter, Escape and Delete. */
  command(command: Command): void;
  /** The tool is put away. What can be kept is kept. */
  leave(): void;
  /** The tool's options have changed. */
  refresh?(): void;
  marks(hover: Pointer | undefined): Mark[];
  /** Points have been placed, and wait for `finish`. */
  readonly unfinished?: boolean;
}
