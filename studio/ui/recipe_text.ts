import { html } from 'lit';
import { messageOf, wasCancelled } from '../messages.ts';
import type { Editor } from '../page/editor.ts';
import { mergeRecipes } from '../recipe/merge.ts';
import { button, typed } from './controls.ts';
import { confirm, problem, showDialog } from './dialogs.ts';

/** world.toml as text, for all that has no control of its own. It is kept only if it builds. */
export function showRecipeText({ session }: Editor): void {
  const base = session.project.recipe;
  let text = base;
  let failure = session.fault;
  const apply = async () => {
    try {
      await session.rebuild('editing world.toml', (now) => mergeRecipes(base, text, now));
      close();
    } catch (error) {
      if (!wasCancelled(error)) failure = messageOf(error);
    }
  };
  const discard = async () => {
    if (
      text === base ||
      (await confirm('Discard the changes?', 'They have not been applied to world.toml.', 'Discard'))
    )
      close();
  };
  const body = () => html`
    <div class="stack">
      <wa-textarea
        class="code unlabelled"
        label="world.toml"
        rows="16"
        .spellcheck=${false}
        .value=${base}
        @input=${(event: Event) => (text = typed(event))}
      ></wa-textarea>
      ${problem(failure)}
    </div>
    ${button('Cancel', discard, { slot: 'footer' })} ${button('Apply', apply, { slot: 'footer', main: true })}
  `;
  const close = showDialog('world.toml', body, { width: 720, dismissed: () => void discard() });
}
