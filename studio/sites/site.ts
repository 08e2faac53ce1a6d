import type { BuildOptions, Note } from '../builder/index.ts';
import type { Project } from '../project/project.ts';

export const manifestPath = 'world.farfield';

export interface Site {
  readonly paths: readonly string[];
  readonly notes: readonly Note[];
  /** Undefined if it has no such file. */
  read(path: string, signal?: AbortSignal): Promise<Blob | undefined>;
  /** For a site whose files a later build replaces: that build was not wanted after all. */
  restore?(): void;
}

export interface SiteOptions extends Pick<BuildOptions, 'signal' | 'onProgress'> {
  /** With the edits and the viewer's pages. A site to edit has neither. */
  publish: boolean;
  /** Draws the site's still picture, for a builder that cannot. */
  drawStill?: () => Promise<Blob | undefined>;
}

/** Builds the project as it would be with this text as its world.toml. */
export type SiteMaker = (project: Project, recipe: string, options: SiteOptions) => Promise<Site>;
