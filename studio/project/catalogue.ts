// The projects that this browser knows: those in its own storage, and folders that were picked before.
import { createStore, del, get, set, values } from 'idb-keyval';
import { FolderStore } from './folder_store.ts';
import { Journal } from './journal.ts';

export interface Entry {
  id: string;
  title: string;
  /** When it was last open, as `Date.now()`. */
  opened: number;
  /** Absent for a project in the browser's storage. */
  folder?: FileSystemDirectoryHandle;
  picture?: Blob;
}

const table = () => createStore('farfield-studio', 'projects');

/** Browsers that forbid storage have none. Saving then fails, and says so. */
export async function listProjects(): Promise<Entry[]> {
  try {
    return (await values<Entry>(table())).sort((a, b) => b.opened - a.opened);
  } catch {
    return [];
  }
}

export async function remember(entry: Entry): Promise<void> {
  await set(entry.id, { ...(await get<Entry>(entry.id, table())), ...entry }, table());
}

async function privateFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('farfield-studio', { create: true });
}

/** Deletes a project in the browser's storage. A picked folder is only left off the list. */
export async function forget({ id, folder }: Entry): Promise<void> {
  if (!folder) {
    await storeOf({ id }).list();
    await (await privateFolder()).removeEntry(id, { recursive: true });
    new Journal(id).write({});
  }
  await del(id, table());
}

export const newEntry = (title: string): Entry => ({ id: crypto.randomUUID(), title, opened: Date.now() });

/** The same entry each time for one folder, so that two tabs know that they share it. */
export async function entryOfFolder(folder: FileSystemDirectoryHandle): Promise<Entry> {
  for (const entry of await listProjects()) if (await entry.folder?.isSameEntry(folder)) return { ...entry, folder };
  return { ...newEntry(folder.name), folder };
}

export function storeOf({ id, folder }: Pick<Entry, 'id' | 'folder'>): FolderStore {
  if (folder) return new FolderStore(id, `the folder ${folder.name}`, () => Promise.resolve(folder));
  return new FolderStore(id, 'this browser', async () =>
    (await privateFolder()).getDirectoryHandle(id, { create: true }),
  );
}
