// Builds the manual as a static website in build/docs. `./dev docs` installs the tools and runs this.
// Usage: node website/build.ts [PATH AT WHICH IT WILL BE SERVED]
import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { buildGallery } from './gallery.ts';
import { stagePages } from './pages.ts';

const root = join(import.meta.dirname, '..');
process.chdir(root);
const base = posix.join('/', process.argv[2] ?? '', '/');
const [staged, served] = [join(root, 'build/docs-pages'), join(root, 'build/docs')];
const generators = join(root, 'website/generators');
const site = join(served, base);

function run(program: string, args: string[], env = {}): void {
  try {
    execFileSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  } catch {
    console.error(`error: the website was not built, because ${program} failed.`);
    process.exit(1);
  }
}

for (const folder of [staged, served]) rmSync(folder, { recursive: true, force: true });
stagePages(staged);
// The pages become Vue components, which must find Vue.
symlinkSync(join(generators, 'node_modules'), join(staged, 'node_modules'));
run('typedoc', ['--options', join(generators, 'typedoc.json'), '--out', join(staged, 'api/js')]);
run('vitepress', ['build', generators, '--base', base, '--outDir', site]);
run('doxygen', [join(generators, 'Doxyfile')], { OUTPUT: join(site, 'api/cpp') });
await buildGallery(join(site, 'live'));
run('lychee', [
  ...['--offline', '--include-fragments', '--no-progress', '--index-files=index.html', '--root-dir', served],
  // Doxygen gives no anchor to a letter that is alone in an index, and Studio holds a viewer that has no world yet.
  ...['--exclude=/api/cpp/.*#index_', '--exclude-path=/live/studio/builder/'],
  join(site, '**/*.html'),
]);
console.error(`Built ${site}. See it with: ./dev run npx vite preview --outDir build/docs --open ${base}`);
