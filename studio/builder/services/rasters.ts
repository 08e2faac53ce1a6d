// All formats of rasters that the builder reads, with the files that lie beside them, as GDAL reads those.
import type { Files } from '../../../web/src/import/files.ts';
import { decodePhoto } from '../../../web/src/import/photos.ts';
import { decodePng } from '../../../web/src/import/png.ts';
import type { Decoder, Raster } from '../../../web/src/import/raster.ts';
import { NeedsTheCommand, onDemand } from '../../../web/src/import/tool.ts';
import { bandFacts, elementsOf } from './gdal_metadata.ts';
import { decodeAsc, decodeHgt } from './grids.ts';

const tiff = onDemand('The TIFF decoder', () => import('./tiff.ts'));

const decodeTiff: Decoder = async (file) =>
  ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].includes(file.start.slice(0, 4)) ? (await tiff()).openTiff(file) : undefined;

function transformOfWorldFile(text: string): number[] | undefined {
  const numbers = text
    .trim()
    .split(/\s+/, 6)
    .map((word) => Number(word.replace(',', '.')));
  if (numbers.length < 6 || !numbers.every(Number.isFinite)) return undefined;
  const [xx = 0, yx = 0, xy = 0, yy = 0, x = 0, y = 0] = numbers;
  return [x - 0.5 * xx - 0.5 * xy, xx, xy, y - 0.5 * yx - 0.5 * yy, yx, yy];
}

/** An .aux.xml file overrides what the raster says itself. */
function applyAuxiliary(raster: Raster, xml: string): void {
  raster.transform = elementsOf(xml, 'GeoTransform')[0]?.text.split(',').map(Number) ?? raster.transform;
  raster.crs = elementsOf(xml, 'SRS')[0]?.text ?? raster.crs;
  const tags = ['ColorInterp', 'Description', 'UnitType', 'Scale', 'Offset', 'NoDataValue'];
  for (const { attributes, inner } of elementsOf(xml, 'PAMRasterBand')) {
    const fact = (name: string) => {
      const tag = tags.find((each) => each.toLowerCase() === name);
      return (tag ? elementsOf(inner, tag) : elementsOf(inner, 'MDI').filter((item) => item.attributes.key === name))[0]
        ?.text;
    };
    Object.assign(raster.bands[Number(attributes.band) - 1] ?? {}, bandFacts(fact));
  }
}

function applySidecars(raster: Raster, files: Files, name: string): void {
  const folder = name.slice(0, name.lastIndexOf('/'));
  const [, stem = '', extension = ''] = /([^/]*?)(?:\.([^./]*))?$/.exec(name) ?? [];
  const siblings = files.namesIn(folder);
  const read = (...endings: string[]) => {
    const wanted = endings.map((ending) => `${stem}.${ending}`.toLowerCase());
    const found = wanted.map((each) => siblings.find((sibling) => sibling.toLowerCase() === each)).find(Boolean);
    if (!found) return undefined;
    (raster.sidecars ??= []).push(`${folder}/${found}`);
    return new TextDecoder().decode(files.read(`${folder}/${found}`, 0, 1 << 20));
  };
  if (read(`${extension}.msk`) !== undefined) {
    throw new NeedsTheCommand('the browser does not read the .msk file beside it. Save it with nodata, or with alpha.');
  }
  if (raster.format === 'AAIGrid') raster.crs = read('prj')?.trim();
  const short = `${extension.charAt(0)}${extension.slice(-1)}w`;
  raster.transform ??= transformOfWorldFile(read(short, `${extension}w`, 'wld') ?? '');
  applyAuxiliary(raster, read(`${extension}.aux.xml`) ?? '');
  if (raster.crs === '') delete raster.crs;
}

export const rasterDecoders = [decodeHgt, decodeTiff, decodePng, decodePhoto, decodeAsc].map(
  (decoder): Decoder =>
    async (file) => {
      const raster = await decoder(file);
      if (raster) applySidecars(raster, file.files, file.name);
      return raster;
    },
);
