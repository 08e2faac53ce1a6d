import { html, nothing } from 'lit';
import { FileUp, FolderUp, Search } from 'lucide';
import { type Asset, type AssetType, listAssets, matching } from '../assets/poly_haven.ts';
import { messageOf, wasCancelled } from '../messages.ts';
import type { Editor } from '../page/editor.ts';
import { chooseFiles } from '../project/dropped_files.ts';
import { addMember } from '../recipe/additions.ts';
import { listOf, type MemberKind, memberKinds } from '../recipe/members.ts';
import { starterSet, withStarterMember } from '../recipe/starter_set.ts';
import { pictureAddress } from '../pictures/index.ts';
import { button, icon, segments, typed } from './controls.ts';
import { attempt, problem, showDialog, tell } from './dialogs.ts';
import { palette, type Tile } from './palette.ts';

const mostShown = 60;

function addAsset({ session, toolbox: { members } }: Editor, type: AssetType, { id, name }: Asset): Promise<void> {
  return session.rebuild(`adding ${name}`, (text) =>
    type === 'textures'
      ? addMember(text, 'material', name, { source: `polyhaven:${id}`, placed: false }, members.materials)
      : addMember(text, 'species', name, { model: `polyhaven:${id}`, placed: false }, members.species),
  );
}

/** The members of the starter set that this world has no use for by itself. */
function starterTiles({ session, toolbox }: Editor, choose: (adding: Promise<void>) => unknown): Tile[] {
  return memberKinds.flatMap((kind) =>
    starterSet[listOf(kind)]
      .filter((name) => !toolbox.members[listOf(kind)].includes(name))
      .map((name) => ({
        name,
        picture: html`<img src=${pictureAddress(name)} alt="" />`,
        choose: () => choose(session.rebuild(`adding ${name}`, (text) => withStarterMember(text, kind, name))),
      })),
  );
}

/** More materials and species: the user's own files, or Poly Haven's. That is asked only when the user searches. */
export function showLibrary(editor: Editor, kind: MemberKind = 'material'): void {
  let type: AssetType = kind === 'material' ? 'textures' : 'models';
  let query = '';
  let failure: string | undefined;
  let asked = false;
  const lists = new Map<AssetType, Asset[] | undefined>();
  const reporting = (work: Promise<unknown>) =>
    work.catch((error: unknown) => (failure = wasCancelled(error) ? undefined : messageOf(error)));
  const search = async (wanted = type) => {
    [type, asked, failure] = [wanted, true, undefined];
    if (lists.has(wanted)) return;
    lists.set(wanted, undefined);
    await reporting(listAssets(editor.services.polyHaven, wanted).then((assets) => lists.set(wanted, assets)));
    if (!lists.get(wanted)) lists.delete(wanted);
  };
  const add = async (asset: Asset) => {
    await addAsset(editor, type, asset);
    close();
    tell(`${asset.name} is in the palette, and in the credits.`);
  };
  const own = async (folder: boolean) => {
    const files = await chooseFiles({ folder });
    if (files.size > 0) close();
    await editor.addFiles(files);
  };
  const results = () => {
    const assets = lists.get(type);
    if (!assets)
      return asked && !failure
        ? html`<wa-progress-bar indeterminate label="Asking Poly Haven"></wa-progress-bar>`
        : nothing;
    const found = matching(assets, query);
    const tiles = found.slice(0, mostShown).map((asset) => ({
      name: asset.name,
      picture: html`<img src=${asset.picture ?? nothing} alt="" loading="lazy" referrerpolicy="no-referrer" />`,
      choose: () => reporting(add(asset)),
    }));
    return html`<div class="large">${palette(`${found.length} found`, tiles)}</div>`;
  };
  const input = (event: Event) => {
    query = typed(event);
    attempt(search);
  };
  const starters = starterTiles(editor, (adding) => reporting(adding.then(() => close())));
  const body = () => html`
    <div class="stack">
      <p class="dim">
        glTF models, texture sets, elevation, masks, orthophotos and tree lists. You can also drop them on the world.
      </p>
      <div class="row">
        ${button('Your files', () => own(false), { icon: FileUp })}
        ${button('Your folder', () => own(true), { icon: FolderUp })}
      </div>
      ${starters.length > 0 ? palette('From the starter set', starters) : nothing}
      <h3>Free from Poly Haven</h3>
      <div class="row">
        <wa-input
          class="unlabelled grow"
          size="s"
          label="Search Poly Haven"
          placeholder="Sand, moss, fern…"
          autocomplete="off"
          @input=${input}
          >${icon(Search, 'start')}</wa-input
        >
        ${segments<AssetType>(
          'Kind',
          [
            ['textures', 'Textures'],
            ['models', 'Models'],
          ],
          type,
          search,
        )}
      </div>
      ${problem(failure)} ${results()}
    </div>
  `;
  const close = showDialog('Add to the world', body, { width: 720 });
}
