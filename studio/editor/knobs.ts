// What changes live in the viewer and is also written to world.toml.
import type { Rule, Viewer } from 'farfield';
import { setInRecipe } from '../recipe/recipe.ts';
import type { MemberKind } from '../recipe/members.ts';
import { writeRule } from '../recipe/rules.ts';
import { hundredths } from './vectors.ts';

export interface Knob<T> {
  label: string;
  read(viewer: Viewer): T;
  show(viewer: Viewer, value: T): void;
  /** `viewer` already shows the value. */
  write(recipe: string, value: T, viewer: Viewer): string;
  /** What is shown live is only a preview. */
  rebuilds?: boolean;
}

function setting(label: string, name: string, key: string): Knob<number> {
  return {
    label,
    read: (viewer) => Number(viewer.get(name)),
    show: (viewer, value) => viewer.set(name, value),
    write: (recipe, value) => setInRecipe(recipe, ['climate', key], value),
  };
}

/** A `time` would place the sun instead, so it gives way to both angles. */
function writeSun(recipe: string, _: number, viewer: Viewer): string {
  return ['azimuth', 'elevation'].reduce(
    (text, angle) => setInRecipe(text, ['climate', `sun_${angle}`], hundredths(Number(viewer.get(`sun.${angle}`)))),
    setInRecipe(recipe, ['climate', 'time'], undefined),
  );
}

export const sunAzimuth = { ...setting('the sun', 'sun.azimuth', 'sun_azimuth'), write: writeSun };
export const sunElevation = { ...setting('the sun', 'sun.elevation', 'sun_elevation'), write: writeSun };
export const haze = setting('the haze', 'haze', 'haze');
export const clouds = setting('the clouds', 'sky.clouds', 'clouds');
export const season: Knob<string> = {
  label: 'the season',
  read: (viewer) => viewer.get('season'),
  show: (viewer, name) => viewer.set('season', name),
  write: (recipe, name) => setInRecipe(recipe, ['climate', 'season'], name === 'date' ? undefined : name),
};

/** Only a build finds which hollows the sea can reach, and where the streams end. */
export const waterLevel: Knob<number | undefined> = {
  label: 'the water',
  rebuilds: true,
  read: (viewer) => (viewer.get('water') === 'on' ? Number(viewer.get('water.level')) : undefined),
  show(viewer, level) {
    viewer.set('water', level !== undefined);
    if (level !== undefined) viewer.set('water.level', level);
  },
  write: (recipe, level) => setInRecipe(recipe, ['climate', 'water_level'], level),
};

/** As an end of `altitude`, it sets no limit. */
export const anyHeight = 100_000;

const plainly = ([low, high]: Rule['altitude']) =>
  [hundredths(Math.max(low, -anyHeight)), hundredths(Math.min(high, anyHeight))] as const;

export function ruleKnob<Key extends keyof Rule>(kind: MemberKind, name: string, key: Key): Knob<Rule[Key]> {
  return {
    label: `the rule of ${name}`,
    read: (viewer) => viewer.rule(kind, name)[key],
    show: (viewer, value) => viewer.setRule(kind, name, { [key]: value }),
    write(recipe, value, viewer) {
      // The builder chooses a material's rule only if it has none, so the half that it chose must be written too.
      const { slope, altitude } = viewer.rule(kind, name);
      const chosen = { slope: plainly(slope), altitude: plainly(altitude) };
      return writeRule(recipe, kind, name, { ...(kind === 'material' && chosen), [key]: value });
    },
  };
}
