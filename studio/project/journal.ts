import type { LinesChange, RecipeChange } from './formats.ts';

export interface Unsaved {
  recipe?: RecipeChange;
  editsPath?: string;
  edits?: LinesChange;
}

/** What is not yet in the store. Writing there takes a while, but this is written before the page can be closed. */
export class Journal {
  readonly #key: string;
  readonly #storage: () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

  constructor(
    projectId: string,
    storage: () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> = () => localStorage,
  ) {
    this.#key = `farfield-studio.unsaved.${projectId}`;
    this.#storage = storage;
  }

  read(): Unsaved {
    try {
      return JSON.parse(this.#storage().getItem(this.#key) ?? '{}') as Unsaved;
    } catch {
      return {};
    }
  }

  /** False if the browser has no room for it, or forbids it. */
  write(unsaved: Unsaved): boolean {
    try {
      if (unsaved.recipe ?? unsaved.edits) this.#storage().setItem(this.#key, JSON.stringify(unsaved));
      else this.#storage().removeItem(this.#key);
      return true;
    } catch {
      return false;
    }
  }
}
