export interface Step {
  /** Completes "Undo". */
  label: string;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

/** One list for edits and for changes to world.toml. A step that fails stays where it was. */
export class History {
  #done: Step[] = [];
  #undone: Step[] = [];

  get last(): Step | undefined {
    return this.#done.at(-1);
  }

  get next(): Step | undefined {
    return this.#undone.at(-1);
  }

  push(step: Step): void {
    this.#done.push(step);
    this.#undone = [];
  }

  /** `earlier` is the step from before this visit, for when those of this one have run out. */
  async undo(earlier: Step | undefined): Promise<void> {
    const step = this.last ?? earlier;
    if (!step) return;
    await step.undo();
    this.#done.pop();
    this.#undone.push(step);
  }

  async redo(): Promise<void> {
    const step = this.next;
    if (!step) return;
    await step.redo();
    this.#undone.pop();
    this.#done.push(step);
  }

  clear(): void {
    this.#done = [];
    this.#undone = [];
  }
}
