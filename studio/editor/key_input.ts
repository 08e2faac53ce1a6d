import type { Vec3 } from 'farfield';
import type { Command } from '../tools/gesture.ts';
import { tools } from '../tools/table.ts';
import type { InputHost, PointerInput } from './pointer_input.ts';
import { add } from './vectors.ts';
import type { Workbench } from './workbench.ts';

/** Right, up and forward. By position on the keyboard, so that every layout has the same shape. */
const flying: Partial<Record<string, Vec3>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyD: [1, 0, 0],
  KeyA: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** In pixels of a drag, each second. */
const turning: Partial<Record<string, Vec3>> = {
  ArrowRight: [350, 0, 0],
  ArrowLeft: [-350, 0, 0],
  ArrowUp: [0, -250, 0],
  ArrowDown: [0, 250, 0],
};

const commands: Partial<Record<string, Command>> = {
  Enter: 'finish',
  Escape: 'cancel',
  Delete: 'delete',
  Backspace: 'delete',
};
const fastFactor = 3;

const isWithin = (event: Event, selector: string) =>
  event.composedPath().some((target) => target instanceof Element && target.matches(selector));

export interface KeyHost extends InputHost {
  toggleWalking(): void;
  help(): void;
}

/** The keys of the editor. They work wherever the focus is, unless the focused thing has a use for them. */
export class KeyInput {
  readonly #stage: HTMLElement;
  readonly #bench: Workbench;
  readonly #pointer: PointerInput;
  readonly #host: KeyHost;
  readonly #held = new Set<string>();
  #fast = false;
  #moving = false;

  constructor(stage: HTMLElement, bench: Workbench, pointer: PointerInput, host: KeyHost, signal: AbortSignal) {
    this.#stage = stage;
    this.#bench = bench;
    this.#pointer = pointer;
    this.#host = host;
    const press = (event: KeyboardEvent) => {
      this.#fast = event.shiftKey;
      const busy = isWithin(event, 'input, textarea, wa-dropdown[open]') || document.querySelector('wa-dialog[open]');
      if (busy || !this.#handle(event)) return;
      event.preventDefault();
      host.changed();
    };
    const release = (event: KeyboardEvent) => {
      this.#fast = event.shiftKey;
      this.#held.delete(event.code);
    };
    addEventListener('keydown', press, { signal });
    addEventListener('keyup', release, { signal });
    addEventListener('blur', () => this.#held.clear(), { signal });
    signal.addEventListener('abort', () => this.#held.clear());
  }

  #handle(event: KeyboardEvent): boolean {
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const onStage = event.target === document.body || this.#stage.contains(event.target as Node);
    // AltGr, which many layouts need for the brackets, counts as Ctrl and Alt together.
    const control = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (this.#bench.navigator.walking) {
      const leaves = !control && !event.repeat && (key === 'G' || key === 'Escape');
      if (leaves) this.#host.toggleWalking();
      return leaves;
    }
    if (key === ' ' && onStage) {
      if (!event.repeat) this.#pointer.click(event);
      return true;
    }
    if (control) return this.#handleControl(key, event.shiftKey);
    if (key === '[' || key === ']') {
      this.#bench.toolbox.resize(key === ']' ? 1 : -1, this.#bench.tool);
      return true;
    }
    if (event.altKey) return false;
    if (flying[event.code] ?? (onStage && turning[event.code])) return this.#move(event.code);
    return this.#handlePlain(key, onStage, event.repeat);
  }

  #handleControl(key: string, shift: boolean): boolean {
    const { session } = this.#bench;
    if (key === 'Z' && !shift) this.#pointer.afterwards(() => this.#bench.undo());
    else if (key === 'Z' || key === 'Y') this.#pointer.afterwards(() => void session.redo());
    else if (key === 'S') void session.settle();
    else return false;
    return true;
  }

  #handlePlain(key: string, onStage: boolean, repeat: boolean): boolean {
    const tool = tools.find((tool) => tool.key === key);
    const command = key === 'Enter' && !onStage ? undefined : commands[key];
    if (repeat) return false;
    if (tool) this.#pointer.afterwards(() => (this.#bench.tool = tool));
    else if (command) this.#pointer.afterwards(() => this.#bench.gesture?.command(command));
    else if (key === 'G') this.#host.toggleWalking();
    else if (key === '?') this.#host.help();
    else if (key === 'Home' && onStage)
      this.#bench.navigator.frameStart().catch((error: unknown) => this.#host.complain(error));
    else return false;
    return true;
  }

  #move(code: string): true {
    if (!this.#held.has(code)) {
      this.#held.add(code);
      // A tap between two slow frames still counts.
      this.#step(1 / 60);
    }
    if (!this.#moving) this.#keepMoving(performance.now());
    return true;
  }

  #keepMoving(since: number): void {
    this.#moving = this.#held.size > 0;
    if (!this.#moving) return;
    requestAnimationFrame(() => {
      const now = performance.now();
      if (this.#held.size > 0) this.#step(Math.min(now - since, 250) / 1000);
      this.#keepMoving(now);
    });
  }

  #step(seconds: number): void {
    const sum = (table: typeof flying) =>
      [...this.#held].reduce<Vec3>((total, code) => add(total, table[code] ?? [0, 0, 0]), [0, 0, 0]);
    const [right, down] = sum(turning);
    this.#bench.navigator.look([right * seconds, down * seconds]);
    this.#bench.navigator.fly(sum(flying), seconds * (this.#fast ? fastFactor : 1));
  }
}
