// The manual is plain Markdown that also reads well in the repository. This adapts its links to the website.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix as path } from 'node:path';
import { livePages } from './gallery.ts';

/** Files of the repository, and what the website shows in their place. */
const generated: Record<string, string> = {
  ...Object.fromEntries(Object.entries(livePages).map(([file, page]) => [file, `live/${page}`])),
  'web/src/index.ts': 'api/js/farfield/index.html',
  'web/src/three.ts': 'api/js/farfield/three/index.html',
  'web/src/rapier.ts': 'api/js/farfield/rapier/index.html',
  'include/farfield': 'api/cpp/index.html',
};

/** A fence of code, or a link to a file that is no picture. */
const fenceOrLink = /^ *```[^]*?^ *```|(?<!!)\[((?:[^[\]]|\[[^\]]*\])*)\]\((?!https?:)([^)#]+)(#[^)]*)?\)/gm;

/** Any other file that the manual links to becomes a page that lists it. */
const pageOf = (file: string) => (file === 'README.md' ? 'index.md' : file.endsWith('.md') ? file : `${file}.md`);

function listing(file: string): string {
  return [
    '---\nsearch: false\naside: false\n---',
    `# ${file}`,
    '````' + path.extname(file).slice(1),
    readFileSync(file, 'utf8') + '````',
  ].join('\n');
}

/** Writes the README, and all that can be reached from it, into a folder. */
export function stagePages(folder: string): void {
  const files = new Set(['README.md']);
  for (const file of files) {
    const here = path.dirname(file);
    const adapt = (whole: string, text: string, target: string | undefined, anchor: string | undefined) => {
      if (!target) return whole;
      const linked = path.join(here, target);
      if (!existsSync(linked)) throw new Error(`${file} links to ${target}, which does not exist.`);
      const address = generated[linked];
      // With a target, the generator's router leaves the link to the browser.
      if (address) return `<a href="${path.relative(here, '.') || '.'}/${address}" target="_self">${text}</a>`;
      files.add(linked);
      return `[${text}](${path.relative(here, pageOf(linked))}${anchor ?? ''})`;
    };
    const page = file.endsWith('.md') ? readFileSync(file, 'utf8').replace(fenceOrLink, adapt) : listing(file);
    mkdirSync(path.join(folder, here), { recursive: true });
    writeFileSync(path.join(folder, pageOf(file)), page);
  }
  cpSync('docs/images', path.join(folder, 'docs/images'), { recursive: true });
}
