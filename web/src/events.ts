import type { EditChange } from './edit_types.ts';
import type { FarfieldError } from './errors.ts';
import type { Progress, WorldInfo } from './types.ts';

/** Each event's `detail`. */
export interface ViewerEvents {
  progress: Progress;
  /** Once: the first picture with ground in it. */
  ready: null;
  /** Each time that all detail of the view has arrived. */
  loaded: null;
  /** After each frame. */
  frame: null;
  /** Logged to the console, unless a listener calls preventDefault. */
  error: FarfieldError;
  /** No file that an `error` reported is missing any more. */
  recovered: null;
  /** The site was built anew, and the viewer has opened that world at the same view. */
  reopened: WorldInfo;
  /** After each edit, amendment, undo and redo. */
  edit: EditChange;
  /** An edit has come out otherwise than it asked, as a lake that would spill does. */
  note: string;
  devicelost: FarfieldError;
  devicerestored: GPUDevice;
}

export const eventNames = [
  'progress',
  'ready',
  'loaded',
  'frame',
  'error',
  'recovered',
  'reopened',
  'edit',
  'note',
  'devicelost',
  'devicerestored',
] as const;

export type Emit = <Name extends keyof ViewerEvents>(name: Name, detail: ViewerEvents[Name]) => void;

export class ViewerEventTarget extends EventTarget {
  /** Like addEventListener, but typed. Returns a function that stops listening. */
  on<Name extends keyof ViewerEvents>(
    name: Name,
    listener: (detail: ViewerEvents[Name], event: Event) => void,
  ): () => void {
    const unwrap = (event: Event) => listener((event as CustomEvent<ViewerEvents[Name]>).detail, event);
    this.addEventListener(name, unwrap);
    return () => this.removeEventListener(name, unwrap);
  }

  protected emit<Name extends keyof ViewerEvents>(name: Name, detail: ViewerEvents[Name]): void {
    const unhandled = this.dispatchEvent(new CustomEvent(name, { detail, cancelable: name === 'error' }));
    if (name === 'error' && unhandled) console.error(detail);
  }
}
