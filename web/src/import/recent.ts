/** Keeps the values that were used last, within a budget of bytes, and always the very last. */
export class Recent<T> {
  readonly #entries = new Map<string, T>();
  readonly #budget: number;
  readonly #bytesOf: (value: T) => number;
  #bytes = 0;

  constructor(budget: number, bytesOf: (value: T) => number) {
    this.#budget = budget;
    this.#bytesOf = bytesOf;
  }

  get(key: string): T | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined && this.#entries.delete(key)) this.#entries.set(key, value);
    return value;
  }

  /** `key` is not among those that are kept. */
  add(key: string, value: T): T {
    this.#bytes += this.#bytesOf(value);
    for (const [oldest, old] of this.#entries) {
      if (this.#bytes <= this.#budget) break;
      this.#bytes -= this.#bytesOf(old);
      this.#entries.delete(oldest);
    }
    this.#entries.set(key, value);
    return value;
  }
}
