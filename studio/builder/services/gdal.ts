// GDAL as WebAssembly, through the C functions that gdal3.js exports. It has a disk of its own.
import createGdal from 'gdal3.js/build/package/gdal3WebAssembly.js';
import { type Bytes, Files, type FileSystem } from '../../../web/src/import/files.ts';
import { compile } from '../../../web/src/wasm.ts';

interface GdalModule {
  FS: FileSystem;
  ccall(name: string, gives: 'number', takes: string[], values: (string | number)[]): number;
  UTF8ToString(pointer: number): string;
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, pointer: number, room: number): void;
  setValue(pointer: number, value: number, type: '*'): void;
}

/** How to open a file; see src/import/vector/stored_vectors.h. */
export interface Opening {
  name: string;
  drivers: string[];
  options: string[];
  osmConfiguration: string;
}

const environment = {
  PROJ_LIB: '/usr/share/proj',
  GDAL_DATA: '/usr/share/gdal',
  CPL_TMPDIR: '/tmp',
  CPL_DEBUG: 'OSM',
  CPL_MAX_ERROR_REPORTS: '-1',
  DXF_INLINE_BLOCKS: 'FALSE',
};
const vectorsOnly = 0x04;
const osmConfigurationFile = '/tmp/osmconf.ini';
const outputFile = '/tmp/output';

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  return response.arrayBuffer();
}

export class Gdal {
  files!: Files;
  /** What it said during the last call. */
  messages: string[] = [];
  #module!: GdalModule;

  static async load(): Promise<Gdal> {
    const [code, data] = await Promise.all([compile(new URL('gdal.wasm', import.meta.url)), download('gdal.data')]);
    const gdal = new Gdal();
    gdal.#module = (await new Promise<unknown>((resolve, reject) => {
      createGdal({
        instantiateWasm(wanted: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) {
          WebAssembly.instantiate(code, wanted).then(receive, reject);
        },
        getPreloadedPackage: () => data,
        preRun: [({ ENV }: { ENV: object }) => Object.assign(ENV, environment)],
        printErr: (text: string) => gdal.messages.push(text),
      }).then(resolve, reject);
    })) as GdalModule;
    gdal.files = new Files(gdal.#module.FS);
    gdal.#call('GDALAllRegister');
    return gdal;
  }

  /** What ogrinfo prints. Undefined if the file cannot be opened. */
  describe(opening: Opening, words: string[]): string | undefined {
    return this.#withDataset(opening, (dataset) => {
      const options = this.#withList(words, (list) => this.#call('GDALVectorInfoOptionsNew', list, 0));
      const pointer = this.#call('GDALVectorInfo', dataset, options);
      const text = pointer === 0 ? undefined : this.#module.UTF8ToString(pointer);
      this.#call('free', pointer);
      this.#call('GDALVectorInfoOptionsFree', options);
      return text;
    });
  }

  /** What ogr2ogr writes. Undefined if it fails. */
  convert(opening: Opening, words: string[]): Bytes | undefined {
    return this.#withDataset(opening, (dataset) => {
      const options = this.#withList(words, (list) => this.#call('GDALVectorTranslateOptionsNew', list, 0));
      const output = this.#withPointers([dataset], (datasets) =>
        options === 0 ? 0 : this.#call('GDALVectorTranslate', outputFile, 0, 1, datasets, options, 0),
      );
      this.#call('GDALVectorTranslateOptionsFree', options);
      if (output !== 0) this.#call('GDALClose', output);
      const bytes = output === 0 ? undefined : this.files.read(outputFile);
      this.files.remove(outputFile);
      return bytes;
    });
  }

  #withDataset<T>({ name, drivers, options, osmConfiguration }: Opening, use: (dataset: number) => T): T | undefined {
    this.messages = [];
    this.files.write(osmConfigurationFile, new TextEncoder().encode(osmConfiguration));
    const dataset = this.#withList(drivers, (allowed) =>
      this.#withList([...options, `@CONFIG_FILE=${osmConfigurationFile}`], (chosen) =>
        this.#call('GDALOpenEx', name, vectorsOnly, allowed, chosen, 0),
      ),
    );
    if (dataset === 0) return undefined;
    const result = use(dataset);
    this.#call('GDALClose', dataset);
    return result;
  }

  #call(name: string, ...values: (string | number)[]): number {
    const takes = values.map((value) => typeof value);
    return this.#module.ccall(name, 'number', takes, values);
  }

  /** As an array that ends with a null. */
  #withPointers<T>(pointers: number[], use: (array: number) => T): T {
    const array = this.#call('malloc', 4 * (pointers.length + 1));
    for (const [index, pointer] of [...pointers, 0].entries()) this.#module.setValue(array + 4 * index, pointer, '*');
    const result = use(array);
    this.#call('free', array);
    return result;
  }

  #withList<T>(texts: string[], use: (list: number) => T): T {
    const pointers = texts.map((text) => {
      const room = this.#module.lengthBytesUTF8(text) + 1;
      const pointer = this.#call('malloc', room);
      this.#module.stringToUTF8(text, pointer, room);
      return pointer;
    });
    const result = this.#withPointers(pointers, use);
    for (const pointer of pointers) this.#call('free', pointer);
    return result;
  }
}
