import type { Engine } from '../engine.ts';
import type { FrameOptions } from '../types.ts';
import type { Viewer } from '../viewer.ts';

/** What a viewer lends its guide. */
export interface GuideHost {
  viewer: Viewer;
  engine: Engine;
  canvas: HTMLCanvasElement | undefined;
  signal: AbortSignal;
  /** Lines of `[order, edit]` from the editor, which the guide takes out. */
  renamed: string[];
  /** The viewer has had its first picture. */
  shows(): boolean;
  /** A request to the engine that keeps files coming until it is answered. */
  ask(name: string, ...values: number[]): Promise<ArrayBuffer>;
  /** Opens another manifest, and makes the live edits again there. */
  reopen(manifest: Uint8Array): Promise<void>;
  /** Nothing else draws meanwhile. `settle` draws one view until it is final. */
  alone(work: (settle: (frame: FrameOptions) => Promise<void>) => Promise<void>): Promise<void>;
}
