// Loaded with the first edit. The other half of editor/exports.cpp.
import createEditor from 'emscripten:editor';
import type { Edit, EditChange, Feature } from './edit_types.ts';
import type { Engine } from './engine.ts';
import { FarfieldError, messageOf } from './errors.ts';
import { nextTask } from './loop.ts';
import type { WorldInfo } from './types.ts';
import { Wasm } from './wasm.ts';

/** A long list is worked through in turns of about this long, between which the page draws. */
const turnMs = 12;
const editsPerCall = 4;

type Progress =
  | { state: 'working' | 'waiting' }
  | { state: 'done'; count: number; canRedo: boolean; notes: string[]; annotations: string };

export interface EditHost {
  engine: Engine;
  /** A request to the engine that keeps files coming until it is answered. */
  ask(name: string): Promise<ArrayBuffer>;
  /** The world needs a new frame. */
  changed(): void;
  note(text: string): void;
  /** Receives the lines for the labels and tracks that have changed. */
  renamed: string[];
}

/** The line with the heights of its picture, if it is a stamp that names one. */
async function withHeights(line: string, number: number): Promise<string> {
  let edit: { type?: unknown; image?: unknown } | null;
  try {
    edit = JSON.parse(line.trim()) as typeof edit;
  } catch {
    // The editor says what is wrong with it.
    return line;
  }
  if (edit?.type !== 'stamp' || typeof edit.image !== 'string') return line;
  try {
    const { readStamp } = await import('./stamp.ts');
    return JSON.stringify({ ...edit, image: undefined, heights: await readStamp(edit.image) });
  } catch (cause) {
    throw new FarfieldError('invalid', `line ${number}: image: ${edit.image}: ${messageOf(cause)}`, { cause });
  }
}

/** One world's editor and its list. A call must wait for the one before it. */
export class Editing {
  readonly edits: Edit[] = [];
  canRedo = false;
  header = '';
  builtFeatures: Feature[] = [];

  readonly #host: EditHost;
  readonly #wasm: Wasm;
  #undone: Edit[] = [];

  private constructor(host: EditHost, wasm: Wasm) {
    this.#host = host;
    this.#wasm = wasm;
  }

  static async open(host: EditHost): Promise<Editing> {
    const { engine } = host;
    const imports = {
      borrow: engine.lend.bind(engine),
      revise: (bytes: Uint8Array) => {
        engine.info = { ...engine.info, ...(engine.call('revise', bytes) as Pick<WorldInfo, 'low' | 'high'>) };
        host.changed();
      },
    };
    const [wasm, features] = await Promise.all([
      Wasm.load(createEditor, new URL('./editor.wasm', import.meta.url), imports),
      host.ask('storedFeatures'),
    ]);
    const editing = new Editing(host, wasm);
    editing.header = wasm.call('openEditor', engine.manifest, new Uint8Array(features)) as string;
    const lines = new TextDecoder().decode(features).split('\n').filter(Boolean);
    editing.builtFeatures = lines.map((line) => JSON.parse(line) as Feature);
    // Even an empty edit makes the engine get ready for them.
    await editing.edit('', false, false);
    return editing;
  }

  async edit(text: string, together: boolean, amending: boolean): Promise<EditChange> {
    const lines = text.split('\n');
    for (const [index, line] of lines.entries()) {
      if (line.includes('"image"')) lines[index] = await withHeights(line, index + 1);
    }
    const bytes = new TextEncoder().encode(lines.join('\n'));
    const read = this.#wasm.call('requestEdits', bytes, together, amending) as (number | string)[];
    const added = read
      .slice(0, await this.#finish())
      .map(
        (line) =>
          JSON.parse(typeof line === 'string' ? line : (lines[line - 1] ?? '').replace(/^[^{]*|\0/g, '')) as Edit,
      );
    if (amending) this.edits.pop();
    for (const edit of added) this.edits.push(edit);
    if (added.length > 0) this.#undone = [];
    return { cause: amending ? 'amend' : 'edit', removed: Number(amending), added };
  }

  async undo(): Promise<EditChange> {
    this.#wasm.call('requestStep', false);
    const removed = await this.#finish();
    this.#undone = this.edits.splice(this.edits.length - removed).concat(this.#undone);
    return { cause: 'undo', removed, added: [] };
  }

  async redo(): Promise<EditChange> {
    this.#wasm.call('requestStep', true);
    const added = this.#undone.splice(0, await this.#finish());
    for (const edit of added) this.edits.push(edit);
    return { cause: 'redo', removed: 0, added };
  }

  /** Sees the request through, and gives how many edits it made or took back. */
  async #finish(): Promise<number> {
    for (let turn = performance.now(); ;) {
      let progress = this.#wasm.call('advance', editsPerCall) as Progress;
      if (progress.state === 'waiting' && (await this.#host.ask('moreFiles')).byteLength === 0) {
        progress = this.#wasm.call('giveUp') as Progress;
      }
      if (progress.state === 'done') {
        this.canRedo = progress.canRedo;
        if (progress.annotations) this.#host.renamed.push(progress.annotations);
        for (const note of progress.notes) this.#host.note(note);
        return progress.count;
      }
      if (performance.now() - turn < turnMs) continue;
      await nextTask();
      turn = performance.now();
    }
  }
}
