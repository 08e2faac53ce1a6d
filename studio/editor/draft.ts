import type { Edit, Viewer } from 'farfield';

export interface DraftHost {
  /** Runs work on the world in its turn, and shows a failure to the user. */
  inTurn(work: (viewer: Pick<Viewer, 'edit' | 'amend' | 'undo'>) => Promise<void>): Promise<void>;
  /** With the edit that stays, if one does. */
  ended(edit: Edit | undefined): void;
}

/** An edit that is still being drawn or dragged. However often it changes, it is one step to undo. */
export class Draft {
  readonly #host: DraftHost;
  #shown: Edit | undefined;
  #wanted: Edit | undefined;
  #open = true;

  constructor(host: DraftHost) {
    this.#host = host;
  }

  get open(): boolean {
    return this.#open;
  }

  /** States that come faster than the engine takes them are skipped. One that it refuses leaves the last good one. */
  set(edit: Edit): void {
    if (!this.#open) return;
    const due = this.#wanted !== undefined;
    this.#wanted = edit;
    if (due) return;
    void this.#host.inTurn(async (viewer) => {
      const wanted = this.#wanted;
      this.#wanted = undefined;
      if (!wanted) return;
      await (this.#shown ? viewer.amend(wanted) : viewer.edit(wanted));
      this.#shown = wanted;
    });
  }

  finish(): void {
    this.#end(true);
  }

  cancel(): void {
    this.#end(false);
  }

  #end(keep: boolean): void {
    if (!this.#open) return;
    this.#open = false;
    void this.#host.inTurn(async (viewer) => {
      try {
        if (!keep && this.#shown) await viewer.undo();
      } finally {
        this.#host.ended(keep ? this.#shown : undefined);
      }
    });
  }
}
