// What passes between the page and the builder's worker. The worker does one job at a time.
import type { BuiltSite, Note, ProjectFiles, RecipeKey, Source } from './types.ts';

export type Job =
  | { type: 'build'; files: ProjectFiles; withEdits: boolean; pages: boolean; still?: Blob; polyHaven?: string }
  | { type: 'identify' | 'listSite'; files: ProjectFiles };

export interface Results {
  build: BuiltSite;
  identify: Source[];
  listSite: string[];
}

export type Report =
  | { type: 'progress'; step: string; share: number }
  | { type: 'note'; note: Note }
  | { type: 'done'; result: Results[Job['type']] }
  /** After a fatal failure the worker must be replaced. */
  | { type: 'failed'; text: string; keys: RecipeKey[]; fatal: boolean };
