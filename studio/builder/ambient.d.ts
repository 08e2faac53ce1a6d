// bundle.ts makes these.
declare module 'farfield:epsg' {
  const table: import('./epsg_table.ts').EpsgTable;
  export default table;
}

declare module 'farfield:shared-files' {
  /** The files in each of the two folders beside the worker. */
  const folders: Record<'starter' | 'viewer', { path: string; size: number }[]>;
  export default folders;
}

declare module 'gdal3.js/build/package/gdal3WebAssembly.js' {
  export default function createGdal(module: object): Promise<unknown>;
}

/** Workers have it, and TypeScript's DOM library does not. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
