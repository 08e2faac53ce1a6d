import { defaultApi } from '../assets/poly_haven.ts';
import { BrowserBuilder } from '../builder/index.ts';
import { droppedFiles } from '../project/dropped_files.ts';
import { type ServedProject, ServerStore } from '../project/server_store.ts';
import { buildingInBrowser } from '../sites/in_browser.ts';
import { buildingOnServer } from '../sites/on_server.ts';
import '../ui/components.ts';
import { attempt } from '../ui/dialogs.ts';
import { editorScreen } from '../ui/editor_screen.ts';
import { obstacleScreen, startScreen } from '../ui/start_screen.ts';
import { Surface } from '../ui/surface.ts';
import { App } from './app.ts';

/** studio.json. A static host has an empty one, and `farfield studio` makes its own. */
interface Configuration {
  project?: ServedProject;
  polyHaven?: string;
}

function acceptDrops(app: App): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', (event) => event.relatedTarget ?? document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove('dropping');
    attempt(async () => app.drop(await droppedFiles(dataTransfer)));
  });
}

const { project, polyHaven = defaultApi } = (await (
  await fetch('studio.json', { cache: 'no-store' })
).json()) as Configuration;
const builder = new BrowserBuilder({ folder: new URL('builder/', location.href), polyHaven });
const server = project && new ServerStore(project, location.href);
const settings = Object.fromEntries(new URLSearchParams(location.search));
const app = new App(
  { builder, polyHaven, settings, makeSite: server ? buildingOnServer(server) : buildingInBrowser(builder) },
  server,
);

acceptDrops(app);
addEventListener('beforeunload', (event) => {
  if (app.editor?.session.project.atRisk) event.preventDefault();
});
document.querySelector('#loading')?.remove();
new Surface(() => {
  document.title = app.editor ? `${app.editor.title} · Farfield Studio` : 'Farfield Studio';
  if (app.editor) return editorScreen(app.editor);
  return app.obstacle ? obstacleScreen(app, app.obstacle) : server ? undefined : startScreen(app);
});
attempt(() => app.start());
