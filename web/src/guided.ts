import { EditableWorld } from './editable.ts';
import type { Engine } from './engine.ts';
import type { GuideHost } from './guide/host.ts';
import type { Guide } from './guide_types.ts';

export type ViewerLoan = Pick<GuideHost, 'viewer' | 'signal' | 'shows' | 'reopen' | 'alone'>;

/** Loads the guide when there is first something for it to draw. */
export abstract class GuidedWorld extends EditableWorld {
  /** A film holds the loop back, and asks about the ground between its frames. */
  protected filming = false;
  readonly #canvas: HTMLCanvasElement | undefined;
  #guide: Promise<Guide> | undefined;

  constructor(engine: Engine, canvas: HTMLCanvasElement | undefined) {
    super(engine);
    this.#canvas = canvas;
    // The edits are about to be made again.
    this.on('reopened', () => (this.renamed.length = 0));
    for (const name of ['ready', 'edit', 'reopened'] as const) {
      this.on(name, () => {
        if (canvas && (this.world.hasNames || this.renamed.length > 0)) this.guide().catch(() => undefined);
      });
    }
  }

  /** Labels and tracks, flights to and along them, scenarios and films. */
  guide(): Promise<Guide> {
    const { engine, renamed } = this;
    const loan = this.lendToGuide();
    const alone: GuideHost['alone'] = (work) =>
      loan.alone((settle) => {
        this.filming = true;
        return work(settle).finally(() => (this.filming = false));
      });
    const host = { ...loan, alone, engine, renamed, canvas: this.#canvas, ask: this.ask.bind(this) };
    return (this.#guide ??= import('./guide/guide.ts').then(
      ({ WorldGuide }) => WorldGuide.open(host),
      (error: unknown) => {
        this.#guide = undefined;
        throw error;
      },
    ));
  }

  protected abstract lendToGuide(): ViewerLoan;
}
