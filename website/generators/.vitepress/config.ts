import { readFileSync } from 'node:fs';
import { slug } from 'github-slugger';
import { defineConfig } from 'vitepress';

/** The README's table of pages is the sidebar too. */
const contents = readFileSync('README.md', 'utf8').split('\n## Manual\n')[1] ?? '';
const sidebar = [...contents.matchAll(/^\| (.*) \| (\[.*) \|$/gm)].map(([, text, links = '']) => ({
  text,
  collapsed: false,
  items: [...links.matchAll(/\[(.*?)\]\((.*?)\.md\)/g)].map(([, text, path]) => ({ text, link: `/${path}` })),
}));

export default defineConfig({
  title: 'Farfield',
  description: 'Open worlds of terrain and forest in the browser',
  srcDir: '../../build/docs-pages',
  cacheDir: '../../build/docs-cache',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  // Headings get the anchors that a Git host gives them, so that one link serves both.
  markdown: { anchor: { slugify: (heading) => slug(heading) } },
  // The search's index is one large chunk.
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  transformPageData(page) {
    if (page.relativePath === 'docs/gallery.md')
      Object.assign(page.frontmatter, { pageClass: 'gallery', aside: false });
  },
  themeConfig: {
    nav: [
      { text: 'Get started', link: '/docs/guides/first-world' },
      { text: 'Gallery', link: '/docs/gallery' },
      { text: 'API', link: '/docs/api' },
    ],
    sidebar,
    outline: [2, 3],
    search: { provider: 'local' },
  },
});
