import type { SettingValue } from 'farfield';
import type { BrowserBuilder } from '../builder/index.ts';
import type { SiteMaker } from '../sites/site.ts';
import type { Editor } from './editor.ts';

/** What differs between a page of `farfield studio world.toml` and any other. */
export interface Services {
  /** Also for telling what dropped files are. */
  builder: BrowserBuilder;
  makeSite: SiteMaker;
  polyHaven: string;
  /** Of the viewer, from the page's address. */
  settings: Readonly<Record<string, SettingValue>>;
  goHome?: () => unknown;
  keepInFolder?: (editor: Editor) => Promise<void>;
}
