import { html, nothing } from 'lit';
import type { Watch } from '../editor/session.ts';
import { messageOf, wasCancelled } from '../messages.ts';
import { redraw, Surface } from './surface.ts';

let lastComplaint = { message: '', at: 0 };

export function tell(message: string, variant: 'success' | 'warning' | 'danger' = 'success'): void {
  const toast = document.querySelector('wa-toast');
  void toast?.create(message, { variant, size: 's', duration: variant === 'success' ? 4000 : 12_000 });
}

/** A drag that is refused at each move is told of once. */
export function complain(error: unknown): void {
  const message = messageOf(error);
  const repeated = message === lastComplaint.message && Date.now() - lastComplaint.at < 3000;
  lastComplaint = { message, at: Date.now() };
  if (!repeated && !wasCancelled(error)) tell(message, 'danger');
}

/** For an event: shows what goes wrong, and draws the page again. */
export function attempt(work: () => unknown): void {
  void (async () => await work())().catch(complain).finally(redraw);
  redraw();
}

export const problem = (message: string | undefined) =>
  message
    ? html`<wa-callout variant="danger" size="s" role="alert"><span class="lines">${message}</span></wa-callout>`
    : nothing;

export interface DialogOptions {
  width?: number;
  /** In place of closing, when the user dismisses it. */
  dismissed?: () => void;
}

/** Gives the function that closes it. */
export function showDialog(
  label: string,
  body: (close: () => void) => unknown,
  options: DialogOptions = {},
): () => void {
  const focused = document.activeElement;
  const close = () => {
    surface.close();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    redraw();
  };
  // Lists and tooltips within it announce their own closing under the same name.
  const hide = (event: Event) => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    (options.dismissed ?? close)();
  };
  const surface: Surface = new Surface(
    () =>
      html`<wa-dialog open label=${label} .style=${`--width: ${options.width ?? 460}px`} @wa-hide=${hide}
        >${body(close)}</wa-dialog
      >`,
  );
  return close;
}

/** Covers the page until `work` is done. */
export async function whileBusy<T>(title: string, work: (watch: Watch) => Promise<T>): Promise<T> {
  const cancel = new AbortController();
  let progress = { step: 'Starting', share: 0 };
  const body = () => html`
    <p class="dim" aria-live="polite">${progress.step}</p>
    <wa-progress-bar
      label=${title}
      .value=${100 * progress.share}
      ?indeterminate=${progress.share === 0}
    ></wa-progress-bar>
    <wa-button slot="footer" size="s" appearance="outlined" @click=${() => cancel.abort()}>Cancel</wa-button>
  `;
  const close = showDialog(title, body, { width: 380, dismissed: () => cancel.abort() });
  const onProgress = (step: string, share: number) => {
    progress = { step, share };
    redraw();
  };
  try {
    return await work({ signal: cancel.signal, onProgress });
  } finally {
    close();
  }
}

/** Resolves to whether the user agrees. */
export function confirm(label: string, text: string, action: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      close();
      resolve(agreed);
    };
    const body = () => html`
      <p>${text}</p>
      <wa-button slot="footer" size="s" appearance="outlined" @click=${() => answer(false)}>Cancel</wa-button>
      <wa-button slot="footer" size="s" variant="brand" @click=${() => answer(true)}>${action}</wa-button>
    `;
    const close = showDialog(label, body, { dismissed: () => answer(false) });
  });
}
