/** Changes whenever a file does. It is empty for a file that is absent or holds nothing. */
export type Version = string;

/** Where a project's files are kept. Failures are errors with a message for the user. */
export interface Store {
  /** The same in every tab that has this project. */
  readonly id: string;
  /** Completes "Saved in". */
  readonly place: string;
  /** Without hidden files. */
  list(): Promise<string[]>;
  read(path: string): Promise<{ content: Blob; version: Version }>;
  versionOf(path: string): Promise<Version>;
  /** All or nothing. Gives undefined, and writes nothing, if the file is no longer at `expected`. */
  write(path: string, content: Blob, expected: Version): Promise<Version | undefined>;
  remove(path: string): Promise<void>;
}
