import { html, nothing } from 'lit';
import * as icons from 'lucide';
import type { Editor } from '../page/editor.ts';
import { downloadProject, downloadSite } from '../page/exports.ts';
import { button, icon, iconButton, tooltip } from './controls.ts';
import { attempt } from './dialogs.ts';
import { showHelp } from './help.ts';
import { showLibrary } from './library.ts';
import { showVideoDialog } from './video_dialog.ts';

function saveStatus({ session: { project } }: Editor) {
  const [picture, text] = project.saved
    ? [icons.Check, 'Saved']
    : project.trouble
      ? [icons.TriangleAlert, 'Not saved']
      : [icons.Ellipsis, 'Saving'];
  return html`<span id="save-status" class="dim">${icon(picture)}${text}</span
    >${tooltip('save-status', `Kept in ${project.store.place}`)}`;
}

function exportMenu(editor: Editor) {
  const { session, title, services } = editor;
  const items = [
    { label: 'Site, ready for any static host', picture: icons.Globe, act: () => downloadSite(editor) },
    {
      label: 'Project, to keep or to pass on',
      picture: icons.FileArchive,
      act: () => downloadProject(session.project, title),
    },
    { label: 'Video of the tour or a track', picture: icons.Clapperboard, act: () => showVideoDialog(editor) },
    ...(services.keepInFolder
      ? [
          {
            label: 'Keep in a folder from now on',
            picture: icons.FolderOutput,
            act: () => services.keepInFolder?.(editor),
          },
        ]
      : []),
  ];
  const chosen = ({ detail }: CustomEvent<{ item: { value: string } }>) =>
    attempt(() => items[Number(detail.item.value)]?.act());
  return html`<wa-dropdown size="s" placement="bottom-end" @wa-select=${chosen}>
    <wa-button slot="trigger" size="s" variant="brand" with-caret>Export</wa-button>
    ${items.map(({ label, picture }, index) => html`<wa-dropdown-item value=${index}>${icon(picture, 'icon')}${label}</wa-dropdown-item>`)}
  </wa-dropdown>`;
}

export function topBar(editor: Editor) {
  const { session, bench, services } = editor;
  const { last, next } = session.history;
  const idle = !bench || bench.navigator.walking;
  return html`<header class="top-bar">
    ${services.goHome ? iconButton('All projects', icons.LayoutGrid, services.goHome, { id: 'home' }) : nothing}
    <h1>${editor.title}</h1>
    ${saveStatus(editor)}
    <span class="grow"></span>
    ${iconButton('Undo', icons.Undo2, () => bench?.undo(), { id: 'undo', key: 'Ctrl+Z', tip: `Undo ${last?.label ?? ''}`, disabled: idle || !session.canUndo })}
    ${iconButton('Redo', icons.Redo2, () => session.redo(), { id: 'redo', key: 'Ctrl+Shift+Z', tip: `Redo ${next?.label ?? ''}`, disabled: idle || !next })}
    ${iconButton('Keys', icons.Keyboard, showHelp, { id: 'help', key: '?' })}
    ${button('Add', () => showLibrary(editor), { icon: icons.Plus, id: 'add', disabled: idle })}
    ${tooltip('add', 'Your files, or textures and models from Poly Haven')}
    ${button(bench?.navigator.walking ? 'Edit' : 'Walk', () => editor.toggleWalking(), { icon: bench?.navigator.walking ? icons.Pencil : icons.Footprints, id: 'walk', disabled: !bench })}
    ${tooltip('walk', 'Walk on the ground, and return', 'G')} ${exportMenu(editor)}
  </header>`;
}
