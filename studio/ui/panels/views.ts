import type { Camera } from 'farfield';
import { html } from 'lit';
import { Camera as CameraIcon, MapPin, Play, Plus, Trash2 } from 'lucide';
import { hundredths } from '../../editor/vectors.ts';
import { View } from '../../editor/view.ts';
import { cameraOf, startViewOf } from '../../editor/viewpoints.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { Editor } from '../../page/editor.ts';
import { addToRecipe, readRecipe, setInRecipe, tablesIn } from '../../recipe/recipe.ts';
import type { Table } from '../../recipe/toml_text.ts';
import { button, icon, iconButton, select } from '../controls.ts';
import { attempt, tell } from '../dialogs.ts';

function viewpoint({ viewer }: Workbench): Table {
  const { eye, at } = View.of(viewer.camera).camera;
  return { eye: eye.map(hundredths), at: at.map(hundredths) };
}

export async function setStartView(bench: Workbench): Promise<void> {
  const { eye, at } = viewpoint(bench);
  await bench.session.annotate('the start view', (text) =>
    setInRecipe(setInRecipe(text, ['start', 'eye'], eye), ['start', 'at'], at),
  );
  tell('Visitors now start with this view.');
}

const qualities = ['auto', 'low', 'medium', 'high', 'ultra'].map(
  (name) => [name, name.charAt(0).toUpperCase() + name.slice(1)] as const,
);

export function viewsPanel(editor: Editor, bench: Workbench) {
  const { session, viewer, navigator } = bench;
  const recipe = readRecipe(editor.recipe);
  const tour = tablesIn(recipe, 'tour');
  const goTo = async (camera: Promise<Camera>) => (navigator.view = View.of(await camera));
  const remove = (index: number) =>
    session.annotate('removing a stop', (text) => setInRecipe(text, ['tour', index], undefined));
  const stop = (camera: Table, index: number) =>
    html`<div class="row">
      <button class="item" @click=${() => attempt(() => goTo(cameraOf(viewer, camera)))}>
        ${icon(MapPin)}Stop ${index + 1}
      </button>
      ${iconButton(`Remove stop ${index + 1}`, Trash2, () => remove(index))}
    </div>`;
  const addStop = () => session.annotate('adding a stop', (text) => addToRecipe(text, 'tour', viewpoint(bench)));
  const playable = tour.length > 1 || (tour.length === 0 && viewer.world.hasTour);
  return html`
    <h3>Start view</h3>
    <p class="dim">What visitors see first. Set it while walking, and they start on foot.</p>
    <div class="row">
      ${button('Use this view', () => setStartView(bench), { icon: CameraIcon })}
      ${button('Go there', () => goTo(startViewOf(viewer, editor.recipe)))}
    </div>
    <h3>Tour</h3>
    <p class="dim">A flight through two stops or more.</p>
    <div>${tour.map(stop)}</div>
    <div class="row">
      ${button('Add this view', addStop, { icon: Plus })}
      ${button('Play', () => editor.playTour(), { icon: Play, disabled: !playable })}
    </div>
    ${select('Quality while editing', qualities, viewer.get('quality'), (quality) => viewer.set('quality', (editor.settings.quality = quality)))}
  `;
}
