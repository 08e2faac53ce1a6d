// Reads a model with the command's own importer.
import createImporter from 'emscripten:importer';
import { FarfieldError, readableOr } from '../errors.ts';
import { compressionServices } from '../import/compression.ts';
import { type Bytes, isPlainPath } from '../import/files.ts';
import { decodePhoto, webpServices } from '../import/photos.ts';
import { decodePng } from '../import/png.ts';
import { rasterServices } from '../import/raster.ts';
import { Tool } from '../import/tool.ts';
import type { ModelSource } from './types.ts';

const folder = '/model';

async function bytesOf(source: Blob | Response): Promise<Bytes> {
  return new Uint8Array(await source.arrayBuffer());
}

async function download(url: URL): Promise<Bytes> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new FarfieldError('invalid', `${url.href} cannot be reached.`, { cause });
  });
  if (!response.ok) throw new FarfieldError('invalid', `The server answered ${response.status} for ${url.href}.`);
  return bytesOf(response);
}

export function mainFileOf(files: File[]): File | undefined {
  return files.length === 1 ? files[0] : files.find((file) => /\.gl(b|tf)$/i.test(file.name));
}

/** The importer goes by the extension, and tells the two kinds of glTF apart itself. */
function modelName(name: string): string {
  return /\.(glb|gltf|obj|fbx)$/i.test(name) ? name : `${name || 'model'}.glb`;
}

/** Where the importer looks for an address: at its path if that stays in the folder, and else by its bare name. */
function pathOf(address: string): string {
  const path = address.replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`=${escaped}`).get('') ?? '');
  return isPlainPath(path) ? path : path.replace(/.*[/\\]/, '');
}

/** Each gives the name of the model's own file. */
async function storeFiles({ files: disk }: Tool, files: File[]): Promise<string> {
  const main = mainFileOf(files);
  if (!main) throw new FarfieldError('invalid', 'None of the files is a .gltf or .glb file.');
  const name = modelName(pathOf(main.name));
  for (const file of files.filter((each) => each !== main)) {
    const bytes = await bytesOf(file);
    // A Mac takes accents apart in the names of files.
    for (const form of ['NFC', 'NFD']) disk.write(`${folder}/${file.name.normalize(form)}`, bytes);
  }
  disk.write(`${folder}/${name}`, await bytesOf(main));
  return name;
}

async function storeDownloads(tool: Tool, url: URL): Promise<string> {
  const name = modelName(pathOf(url.pathname.replace(/.*[/,]/, '')).slice(-100));
  tool.files.write(`${folder}/${name}`, await download(url));
  const store = async (address: string) =>
    tool.files.write(`${folder}/${pathOf(address)}`, await download(new URL(address, url)));
  // The importer names what is missing, unless the model can do without it.
  await Promise.allSettled((await tool.call<string[]>('listFiles', name, {})).map(store));
  return name;
}

function store(tool: Tool, source: ModelSource): Promise<string> {
  if (Array.isArray(source)) return storeFiles(tool, source);
  if (typeof source === 'string' || source instanceof URL) return storeDownloads(tool, new URL(source, location.href));
  return storeFiles(tool, [source instanceof File ? source : new File([source as BlobPart], '')]);
}

/** The model, as a site stores it. */
export async function importModel(source: ModelSource): Promise<Bytes> {
  const tool = await Tool.load(createImporter, new URL('./importer.wasm', import.meta.url));
  tool.files.enter(folder);
  const services = { ...rasterServices(tool.files, [decodePng, decodePhoto]), ...webpServices, ...compressionServices };
  try {
    return tool.files.read(await tool.call<string>('convertModel', await store(tool, source), services));
  } catch (cause) {
    if (cause instanceof FarfieldError && cause.code !== 'invalid') throw cause;
    const message = readableOr(
      cause,
      "The model is too large for a page. The command 'farfield bake' has no such limit.",
    );
    throw new FarfieldError('invalid', message.replace("'farfield build'", "'farfield bake'"), { cause });
  }
}
