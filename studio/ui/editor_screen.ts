import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import * as icons from 'lucide';
import type { Workbench } from '../editor/workbench.ts';
import type { Editor } from '../page/editor.ts';
import { downloadProject } from '../page/exports.ts';
import { tools } from '../tools/table.ts';
import { button, icon, iconButton, keys, tooltip } from './controls.ts';
import { attempt, problem } from './dialogs.ts';
import { firstHint } from './help.ts';
import { layersPanel } from './panels/layers.ts';
import { rulesPanel } from './panels/rules.ts';
import { skyPanel } from './panels/sky.ts';
import { assumptionsOf, sourcesPanel } from './panels/sources.ts';
import { setStartView, viewsPanel } from './panels/views.ts';
import { showRecipeText } from './recipe_text.ts';
import { optionsPanel } from './tool_options.ts';
import { topBar } from './top_bar.ts';

const panels = [
  { label: 'Layers', icon: icons.Layers, tip: 'Group edits, and hide them', draw: layersPanel },
  {
    label: 'Rules',
    icon: icons.SlidersHorizontal,
    tip: 'Where plants and ground appear by themselves',
    draw: rulesPanel,
  },
  { label: 'Sky', icon: icons.Sun, tip: 'Sun, weather and water', draw: skyPanel },
  { label: 'Views', icon: icons.Video, tip: 'The start view and the tour', draw: viewsPanel },
  {
    label: 'Sources',
    icon: icons.FolderCog,
    tip: "The world's files, and what was assumed of them",
    draw: sourcesPanel,
  },
];

/** A toolbar is one stop for Tab, and the arrows move within it. */
function stepFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const buttons = [...(event.currentTarget as Element).querySelectorAll('button')];
  if (!step) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
}

function toolRail(editor: Editor, bench: Workbench) {
  const choose = (tool: (typeof tools)[number], event: MouseEvent) => {
    bench.tool = tool;
    // After a click, Enter and Space are for the world.
    if (event.detail > 0) editor.focus();
    // As in editor.css, where the two do not fit side by side.
    if (innerWidth <= 900) editor.panel = undefined;
  };
  return html`<nav class="rail" role="toolbar" aria-label="Tools" aria-orientation="vertical" @keydown=${stepFocus}>
    ${tools.map(
      (tool, index) => html`
        ${index > 0 && tools[index - 1]?.group !== tool.group ? html`<hr />` : nothing}
        <button
          id="tool-${tool.id}"
          aria-labelledby="tool-${tool.id}"
          tabindex=${tool === bench.tool ? 0 : -1}
          aria-pressed=${tool === bench.tool}
          aria-keyshortcuts=${tool.key}
          @click=${(event: MouseEvent) => attempt(() => choose(tool, event))}
        >
          ${icon(tool.icon)}${tool.label}
        </button>
        ${tooltip(`tool-${tool.id}`, tool.hint, tool.key, 'right', 'hover focus')}
      `,
    )}
  </nav>`;
}

function panelRail(editor: Editor) {
  const assumed = assumptionsOf(editor).length;
  return html`<nav class="rail card panel-rail" aria-label="Panels">
    ${panels.map(
      ({ label, icon: picture, tip }) => html`
        <button
          id="panel-${label}"
          aria-labelledby="panel-${label}"
          aria-pressed=${editor.panel === label}
          @click=${() => attempt(() => (editor.panel = editor.panel === label ? undefined : label))}
        >
          ${icon(picture)}${label}${label === 'Sources' && assumed > 0 ? html`<span class="badge" aria-hidden="true">${assumed}</span>` : nothing}
        </button>
        ${tooltip(`panel-${label}`, tip, undefined, 'left')}
      `,
    )}
  </nav>`;
}

function sidePanel(editor: Editor, bench: Workbench) {
  const panel = panels.find(({ label }) => label === editor.panel);
  if (!panel) return nothing;
  return html`<section class="card side-panel" aria-label=${panel.label}>
    <h2>${panel.label}${iconButton(`Close ${panel.label}`, icons.X, () => (editor.panel = undefined))}</h2>
    ${panel.draw(editor, bench)}
  </section>`;
}

function statusLine({ tool, toolbox, hover, gesture }: Workbench) {
  const outlines = tool.gesture === 'brush' && toolbox.outlining;
  const [x, y, z] = hover?.ground?.map((value) => value.toFixed(1)) ?? [];
  return html`<footer class="card status">
    <span>${outlines ? 'Click the corners. Enter, or a click on the first, closes the outline.' : tool.hint}</span>
    ${toolbox.layer !== undefined && gesture ? html`<span class="dim">${icon(icons.Layers)}${toolbox.layer}</span>` : nothing}
    ${y ? html`<span class="dim place">${x}, ${z} · ${y} m high</span>` : nothing}
  </footer>`;
}

function workspace(editor: Editor, bench: Workbench) {
  if (bench.navigator.walking)
    return html`<footer class="card status walking">
      <span>${keys('W+A+S+D')} walk, drag to look, ${keys('Space')} jump, ${keys('G')} or ${keys('Esc')} to edit</span>
      ${button('Start visitors here', () => setStartView(bench).then(() => editor.focus()), { icon: icons.Camera })}
    </footer>`;
  const selected = bench.selection.feature?.id;
  return [
    toolRail(editor, bench),
    firstHint(),
    keyed(`${bench.tool.id} ${selected ?? ''}`, optionsPanel(editor, bench)),
    panelRail(editor),
    sidePanel(editor, bench),
    statusLine(bench),
  ];
}

function saveTrouble({ session: { project }, title }: Editor) {
  if (!project.trouble) return nothing;
  return html`<div class="trouble" role="alert">
    ${icon(icons.TriangleAlert)}
    <span class="grow"
      ><strong>${project.saved ? 'Changes cannot be saved.' : 'Your latest changes are not saved.'}</strong>
      ${project.trouble} Studio keeps trying.</span
    >
    ${button('Download the project', () => downloadProject(project, title), { icon: icons.Download, main: true })}
  </div>`;
}

function faultCard(editor: Editor, fault: string) {
  const { session, title } = editor;
  return html`<div class="cover">
    <section class="card fault">
      <h2>This world cannot be shown</h2>
      ${problem(fault)}
      <p class="dim">
        Nothing in the project has been changed. Studio tries again whenever world.toml or the edits do.
      </p>
      <div class="row">
        ${button('Try again', () => session.load('Building'), { main: true })}
        ${button('Edit world.toml', () => showRecipeText(editor))}
        ${button('Download the project', () => downloadProject(session.project, title))}
      </div>
    </section>
  </div>`;
}

export function editorScreen(editor: Editor) {
  const { bench, session, stage, notice } = editor;
  return html`<div class="editor">
    ${topBar(editor)} ${saveTrouble(editor)}
    <main class="workspace">
      ${stage} ${notice ? html`<div class="card notice" role="status">${notice}</div>` : nothing}
      ${session.fault ? faultCard(editor, session.fault) : bench ? workspace(editor, bench) : nothing}
    </main>
  </div>`;
}
