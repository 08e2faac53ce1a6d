import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import * as icons from 'lucide';
import type { App, Obstacle } from '../page/app.ts';
import { siteAt } from '../page/from_site.ts';
import { pictureAddress } from '../pictures/index.ts';
import type { Entry } from '../project/catalogue.ts';
import { chooseFiles } from '../project/dropped_files.ts';
import { demoRecipe, generatedRecipe, landKinds } from '../recipe/additions.ts';
import { button, icon, iconButton, numberOf, select, textField, typed } from './controls.ts';
import { attempt, problem, showDialog } from './dialogs.ts';

const sizes = [1, 2, 4, 8, 16, 32].map((kilometres) => [1000 * kilometres, `${kilometres} km`] as const);
const anySeed = () => 1 + Math.floor(Math.random() * 9999);
const land = { size: 4000, seed: anySeed() };

function card(name: string, note: string, picture: unknown, act: () => unknown) {
  return html`<button class="world" @click=${() => attempt(act)}>
    <span class="picture">${picture}</span><strong class="name">${name}</strong><span class="dim">${note}</span>
  </button>`;
}

const stock = (name: string) => html`<img src=${pictureAddress(name)} alt="" />`;

const landNotes = {
  island: 'Shores all round',
  valley: 'Between mountains',
  hills: 'Rolling and wooded',
  plain: 'A level start',
};

function newWorlds({ beginnings }: App) {
  const generated = (kind: (typeof landKinds)[number]) =>
    card(kind.charAt(0).toUpperCase() + kind.slice(1), landNotes[kind], stock(kind), () =>
      beginnings.fromRecipe(generatedRecipe(kind, land.size, land.seed)),
    );
  return html`<section>
    <div class="heading">
      <h2 class="grow">Start a world</h2>
      ${select('Size', sizes, land.size, (size) => (land.size = size))}
      ${textField('Seed', String(land.seed), (text) => (land.seed = Math.abs(Math.round(numberOf(text)))))}
      ${iconButton('Another seed', icons.Dices, () => (land.seed = anySeed()), { id: 'dice' })}
    </div>
    <div class="worlds">
      ${card('The demo', 'Lake, road and peaks', stock('demo'), () => beginnings.fromRecipe(demoRecipe))}
      ${landKinds.map(generated)}
    </div>
  </section>`;
}

function askForSite({ beginnings }: App): void {
  let address = '';
  const open = async (close: () => void) => {
    await beginnings.fromSite(siteAt(address));
    close();
  };
  showDialog(
    'Start from a site',
    (close) => html`
      <wa-input
        size="s"
        label="Its address"
        type="url"
        placeholder="https://"
        autofocus
        @input=${(event: Event) => (address = typed(event))}
        hint="The host must let other pages read it. Otherwise drop the site's zip or folder."
      ></wa-input>
      ${button('Open', () => open(close), { slot: 'footer', main: true })}
    `,
  );
}

function ownFiles(app: App) {
  const choose = async (folder: boolean) => app.beginnings.fromFiles(await chooseFiles({ folder }));
  return html`<section class="drop-zone">
    ${icon(icons.Import)}
    <div class="grow">
      <h2>Or drop your own files here</h2>
      <p class="dim">Elevation, glTF trees and texture sets; or a saved project or site. They stay on this computer.</p>
    </div>
    <div class="row">
      ${button('Choose files', () => choose(false), { icon: icons.FileUp })}
      ${button('Open a folder', () => (app.canPickFolders ? app.openFolder() : choose(true)), { icon: icons.FolderOpen })}
      ${button('From a site', () => askForSite(app), { icon: icons.Globe })}
    </div>
  </section>`;
}

function savedWorld(app: App, entry: Entry) {
  const { title, opened, folder, picture } = entry;
  const image = (picture: Blob) => {
    const address = URL.createObjectURL(picture);
    return html`<img src=${address} alt="" @load=${() => URL.revokeObjectURL(address)} />`;
  };
  const when = new Date(opened).toLocaleDateString(undefined, { day: 'numeric', month: 'short' });
  const shown = picture ? guard([picture], () => image(picture)) : icon(icons.Mountain);
  return html`<div class="saved">
    ${card(title, `${when} · ${folder ? `folder ${folder.name}` : 'this browser'}`, shown, () => app.open(entry))}
    ${iconButton(`Remove ${title}`, icons.Trash2, () => app.forget(entry))}
  </div>`;
}

const noWebGpu =
  'This browser offers no WebGPU here, so it cannot draw a world. Use a current Chrome, Edge, Firefox or Safari, on localhost or over HTTPS.';

export function startScreen(app: App) {
  return html`<main class="start">
    <header>
      <h1>Farfield <span>Studio</span></h1>
      <p class="dim">Shape a world, walk in it, and publish it as a site.</p>
    </header>
    ${problem('gpu' in navigator ? undefined : noWebGpu)}
    ${
      app.entries.length > 0
        ? html`<section>
            <div class="heading"><h2>Your worlds</h2></div>
            <div class="worlds">${app.entries.map((entry) => savedWorld(app, entry))}</div>
          </section>`
        : nothing
    }
    ${newWorlds(app)} ${ownFiles(app)}
  </main>`;
}

export function obstacleScreen({ services }: App, obstacle: Obstacle) {
  return html`<main class="cover">
    <section class="card fault">
      <h2>${obstacle.text}</h2>
      ${obstacle.rescue ? problem('This tab had changes that it could not save.') : nothing}
      <div class="row">
        ${button(obstacle.action, () => obstacle.act(), { main: true })}
        ${obstacle.rescue ? button('Download the project', obstacle.rescue) : nothing}
        ${services.goHome ? button('All projects', services.goHome) : nothing}
      </div>
    </section>
  </main>`;
}
