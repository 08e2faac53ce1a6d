// Draws the pictures in this folder. Run it after changing the starter set or the generated land:
//   ./dev run node studio/pictures/make.ts [NAME...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { demoRecipe, generatedRecipe } from '../recipe/additions.ts';
import { starterSet } from '../recipe/starter_set.ts';

const work = mkdtempSync(join(tmpdir(), 'farfield-'));
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: work, encoding: 'utf8' });
const farfield = (line: string) => run(join(import.meta.dirname, '../../build/bin/farfield'), ...line.split(' '));
const wanted = (name: string) => process.argv.length === 2 || process.argv.includes(name);

function build(recipe: string): void {
  writeFileSync(join(work, 'world.toml'), recipe);
  farfield('build world.toml -o site');
}

function draw(name: string, view: string): void {
  farfield(`render site ${view} --set wind=0 -o picture.png`);
  const file = join(import.meta.dirname, `${name}.webp`);
  run(
    'gdal_translate',
    ...'-q --config GDAL_PAM_ENABLED NO -b 1 -b 2 -b 3 -co QUALITY=80 picture.png'.split(' '),
    file,
  );
}

/** These are about as wide as they are tall, or wider, and are seen from so far. */
const distances: Partial<Record<string, number>> = {
  bush: 66,
  boulder: 66,
  acacia: 62,
  scrub: 100,
  'tree-fern': 48,
  'holm-oak': 44,
  'old-holm-oak': 44,
  'old-acacia': 62,
  crag: 110,
  'sandstone-crag': 110,
  log: 190,
};

/** Each member stands, or lies, in a place of its own on a level square, which has room for nine of each kind. */
function drawMembers(materials: readonly string[], species: readonly string[]): void {
  const x = (index: number) => 100 * index - 400;
  const side = 251;
  writeFileSync(
    join(work, 'steps.r32'),
    Float32Array.from({ length: side * side }, (_, at) => Math.round((4 * (at % side)) / 100) - 1),
  );
  const tables = [
    ...materials.map(
      (name, index) => `[[materials]]\nsource = "starter:${name}"\nborder = 0\naltitude = [${index - 0.5}, 99]`,
    ),
    ...species.map((name) => `[[species]]\nmodel = "starter:${name}"\npoints = "trees.csv"\ncrs = "world"`),
  ];
  writeFileSync(
    join(work, 'trees.csv'),
    ['x,z,species,height', ...species.map((name, index) => `${x(index)},-496,${name},20`)].join('\n'),
  );
  build(
    `terrain = { source = "steps.r32", spacing = 4, height_scale = 1 }\nclimate = { sun_azimuth = 140, clouds = 0 }\n${tables.join('\n')}`,
  );
  const shot = '--above-ground --size 128x128 --set world_edge=cut';
  for (const [index, name] of materials.entries())
    if (wanted(name)) draw(name, `${shot} --eye ${x(index)},1.7,0.9 --at ${x(index)},0,0 --fov 40`);
  for (const [index, name] of species.entries()) {
    const away = distances[name] ?? 42;
    if (wanted(name)) draw(name, `${shot} --eye ${x(index)},3,${away - 496} --at ${x(index)},9.5,-496 --fov 30`);
  }
}

const lands = {
  demo: '',
  island: '--eye 0,1500,2700 --at 0,-300,0',
  valley: '--eye 0,500,1700 --at 0,100,0',
  hills: '--eye 0,170,900 --at 0,-60,0',
  plain: '--eye 0,90,900 --at 0,-130,0',
} as const;

for (const list of ['materials', 'species'] as const) {
  const names = starterSet[list].filter(wanted);
  for (let first = 0; first < names.length; first += 9) {
    const some = names.slice(first, first + 9);
    if (list === 'materials') drawMembers(some, []);
    else drawMembers(['grass'], some);
  }
}
for (const name of (Object.keys(lands) as (keyof typeof lands)[]).filter(wanted)) {
  build(name === 'demo' ? demoRecipe : generatedRecipe(name, 4000, 1));
  draw(name, `${lands[name] && `${lands[name]} --above-ground `}--size 400x300`);
}
rmSync(work, { recursive: true });
