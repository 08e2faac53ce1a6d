import type { Bench, Command } from './gesture.ts';
import type { Tool } from './table.ts';

export interface Drafted {
  draft: ReturnType<Bench['begin']>;
}

/** A gesture whose stroke lasts for one press of the pointer. */
export abstract class Stroking<Stroke extends Drafted> {
  protected readonly bench: Bench;
  protected readonly tool: Tool;
  protected stroke: Stroke | undefined;

  constructor(bench: Bench, tool: Tool) {
    this.bench = bench;
    this.tool = tool;
  }

  up(): void {
    this.stroke?.draft.finish();
    this.stroke = undefined;
  }

  command(command: Command): void {
    if (command !== 'cancel') return;
    this.stroke?.draft.cancel();
    this.stroke = undefined;
  }

  leave(): void {
    this.up();
  }
}
