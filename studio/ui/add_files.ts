import type { WorldInfo } from 'farfield';
import { html, nothing } from 'lit';
import type { Source } from '../builder/index.ts';
import { messageOf, wasCancelled } from '../messages.ts';
import { type Addition, memberKindOf, nameOfSource, type Use } from '../recipe/additions.ts';
import type { Member } from '../recipe/members.ts';
import { readingKeys } from '../recipe/keys.ts';
import { setInRecipe } from '../recipe/recipe.ts';
import type { Value } from '../recipe/toml_text.ts';
import { button, select } from './controls.ts';
import { problem, showDialog } from './dialogs.ts';
import { keyField } from './key_field.ts';

const kindNames: Partial<Record<Use, string>> = {
  elevation: 'The land',
  model: 'A tree, bush or rock',
  prop: 'A prop, such as a house',
  material: 'A ground material',
  mask: 'A mask',
  'land cover': 'Land cover in the classes of ESA WorldCover',
  orthophoto: 'A photograph of the ground',
  'tree list': 'A list of trees',
  sky: 'The sky',
  map: 'A map: roads, water, woods, buildings and names',
  track: 'A track to follow',
  roads: 'Roads or paths',
  rivers: 'Rivers',
  areas: 'Woods, fields or clearings',
  lakes: 'Lakes',
  buildings: 'Buildings',
  labels: 'Names of places',
};

export interface Intake {
  sources: readonly Source[];
  /** What a mask, a tree list or areas may place, besides what is in the drop. */
  members: Pick<WorldInfo, 'materials' | 'species'>;
  /** There is no world yet. */
  starting: boolean;
  /** Models are offered as props first. */
  asProps?: boolean;
  /** `read` adds how the elevation is to be read. A rejection leaves the dialog open, with its message. */
  commit(additions: readonly Addition[], read: (recipe: string) => string): Promise<void>;
}

function targetsOf(
  addition: Addition,
  additions: readonly Addition[],
  { materials, species }: Intake['members'],
): Member[] {
  const dropped = additions.flatMap(({ kind, source }): Member[] => {
    const memberKind = memberKindOf(kind);
    return memberKind ? [{ kind: memberKind, name: nameOfSource(source) }] : [];
  });
  const known = [
    ...materials.map((name): Member => ({ kind: 'material', name })),
    ...species.map((name): Member => ({ kind: 'species', name })),
  ];
  return [...dropped, ...known].filter(({ kind }) => addition.kind !== 'tree list' || kind === 'species');
}

/** Areas that are named as woods get the world's first species. */
function likelyTarget({ path, kinds }: Source, { species: [name] }: Intake['members']): Member | undefined {
  return kinds[0] === 'areas' && name && /wood|forest|stand|tree/i.test(path) ? { kind: 'species', name } : undefined;
}

function row(addition: Addition, additions: readonly Addition[], intake: Intake) {
  const { source, kind, target } = addition;
  const uses = source.kinds.flatMap((kind): Use[] => (kind === 'model' ? [kind, 'prop'] : [kind]));
  const kinds = uses.flatMap((kind) => (kindNames[kind] ? [[kind, kindNames[kind]] as const] : []));
  if (kinds.length === 0)
    return problem(source.problem ?? `${source.path} belongs to a project. Open that from the start screen.`);
  const targets = targetsOf(addition, additions, intake.members);
  const clearing = kind === 'areas' ? [[undefined, 'Nothing: a clearing'] as const] : [];
  const placings = [
    ['by hand', 'Only where I put it'],
    ['beside', 'By itself, beside the starter set'],
    ['instead', 'By itself, in place of the starter set'],
  ] as const;
  return html`<div class="addition" role="group" aria-label=${source.path}>
    <strong>${source.path}</strong>
    <div class="columns">
      ${select<Use | undefined>('Use as', [...kinds, [undefined, 'Leave it out']], kind, (kind) => (addition.kind = kind))}
      ${memberKindOf(kind) ? select('Place it', placings, addition.placing, (placing) => (addition.placing = placing)) : nothing}
      ${
        kind === 'mask' || kind === 'tree list' || kind === 'areas'
          ? select<Member | undefined>(
              'It places',
              [...clearing, ...targets.map((member) => [member, member.name] as const)],
              targets.find(({ kind, name }) => kind === target?.kind && name === target.name),
              (member) => (addition.target = member),
            )
          : nothing
      }
    </div>
  </div>`;
}

/** Asks what each dropped thing is for. Elevation that starts a world needs no question, unless it fails. */
export async function takeIn(intake: Intake): Promise<void> {
  const { sources, starting } = intake;
  const additions = sources.map((source): Addition => ({
    source,
    kind: intake.asProps && source.kinds.includes('model') ? 'prop' : source.kinds.find((kind) => kindNames[kind]),
    placing: starting ? 'beside' : 'by hand',
    target: likelyTarget(source, intake.members),
  }));
  const reading = new Map<string, Value | undefined>();
  const read = (recipe: string) =>
    [...reading].reduce((text, [key, value]) => setInRecipe(text, ['terrain', key], value), recipe);
  const hasLand = () => additions.some(({ kind }) => kind === 'elevation');
  let failure: string | undefined;
  const commit = () =>
    intake
      .commit(
        additions.filter(({ kind }) => kind),
        hasLand() ? read : (recipe) => recipe,
      )
      .then(
        () => true,
        (error: unknown) => {
          failure = wasCancelled(error) ? undefined : messageOf(error);
          return false;
        },
      );
  if (starting && additions.every(({ kind }) => kind === 'elevation') && ((await commit()) || !failure)) return;

  const body = (close: () => void) => html`
    <div class="stack">
      ${problem(failure)} ${additions.map((addition) => row(addition, additions, intake))}
      ${hasLand() && !starting ? html`<p class="dim">This replaces the world's land. Its edits stay.</p>` : nothing}
      ${!hasLand() && starting ? html`<p class="dim">None of these is elevation, so the land will be generated hills.</p>` : nothing}
      ${
        hasLand()
          ? html`<wa-details summary="How to read the land" appearance="plain" ?open=${failure !== undefined}>
              <div class="columns">
                ${readingKeys.map((key) => keyField(key, reading.get(key), (value) => reading.set(key, value)))}
              </div>
            </wa-details>`
          : nothing
      }
    </div>
    ${button('Cancel', close, { slot: 'footer' })}
    ${button(starting ? 'Build the world' : 'Add', async () => (await commit()) && close(), {
      slot: 'footer',
      main: true,
      disabled: additions.every(({ kind }) => !kind),
    })}
  `;
  showDialog(starting ? 'Start from these files' : 'Add these files', body, { width: 620 });
}
