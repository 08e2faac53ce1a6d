import { isHidden } from './paths.ts';

async function gather(entry: FileSystemEntry, files: Map<string, Blob>): Promise<void> {
  if (isHidden(entry.fullPath) || entry.name === 'node_modules') return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await gather(child, files);
  }
}

/** By their paths in the drop, with all that its folders hold. Call it during the event. */
export async function droppedFiles(transfer: DataTransfer): Promise<Map<string, Blob>> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = new Map<string, Blob>(entries.length > 0 ? [] : [...transfer.files].map((file) => [file.name, file]));
  for (const entry of entries) await gather(entry, files);
  return files;
}

/** Empty if the user cancels. */
export function chooseFiles(options: { folder?: boolean; accept?: string } = {}): Promise<Map<string, Blob>> {
  const { folder = false, accept = '' } = options;
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: folder,
    accept,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      const named = [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file] as const);
      resolve(new Map(named.filter(([path]) => !isHidden(path))));
    };
    input.click();
  });
}
