// From EPSG codes and the keys of GeoTIFF to PROJ strings.
import epsg from 'farfield:epsg';
import { type GeoKeys, toProj4 } from 'geotiff-geokeys-to-proj4';
import { NeedsTheCommand } from '../../../web/src/import/tool.ts';

/** With those that the library has no use for. */
type Keys = GeoKeys & {
  GTModelTypeGeoKey?: number;
  PCSCitationGeoKey?: string;
  ProjStraightVertPoleLongGeoKey?: number;
  ProjAzimuthAngleGeoKey?: number;
  ProjRectifiedGridAngleGeoKey?: number;
};

const userDefined = 32767;
const projectedModel = 1;
/** Methods of projection, by the codes of GeoTIFF and of EPSG. */
const methods = {
  polarStereographic: 15,
  obliqueMercator: 3,
  hotineFromOrigin: 9812,
  hotineFromCentre: 9815,
  /** The library takes these for others: Laborde, the modified azimuthal, and Lambert's on a sphere. */
  misread: [9813, 9832, 1027],
};

const isCode = (code?: number): code is number => code !== undefined && code > 0 && code < userDefined;

export const unknownProjection = () => new NeedsTheCommand('the browser does not know its projection. Warp it to UTM.');

/** The library's definition, mended where PROJ and GDAL read the same keys otherwise. */
export function definitionOf(keys: Keys): { definition: string; degreesPerUnit: number } {
  const stated = keys.ProjCoordTransGeoKey;
  const [, , listed = 0, metresPerUnit] = epsg.systems[keys.ProjectedCSTypeGeoKey ?? 0] ?? [];
  const method = stated === methods.obliqueMercator ? methods.hotineFromOrigin : (stated ?? listed);
  const known = stated === methods.hotineFromCentre ? { ...keys, ProjCoordTransGeoKey: methods.obliqueMercator } : keys;
  const { proj4, errors, conversionParameters, isGCS } = toProj4(known);
  // GDAL always writes both.
  delete errors.bothGCSAndPCSAreSet;
  if (Object.keys(errors).length > 0 || methods.misread.includes(method)) throw unknownProjection();
  const terms = new Map([...proj4.matchAll(/\+(\w+)=(\S+)/g)].map(([, key = '', value = '']) => [key, value]));
  const rename = (from: string, to: string) => {
    const value = terms.get(from);
    if (value !== undefined) terms.set(to, value).delete(from);
  };

  // The order of the axes does not matter, since east always comes first.
  const axes = terms.get('axis')?.slice(0, 2) ?? '';
  terms.delete('axis');
  if (axes === 'ws' || axes === 'sw') terms.set('axis', `${axes}u`);
  if (!isGCS && conversionParameters.x !== 1) terms.set('to_meter', String(conversionParameters.x));
  if (metresPerUnit && !keys.ProjLinearUnitsGeoKey) terms.set('to_meter', String(metresPerUnit));
  if (terms.get('lat_ts') === '0') terms.delete('lat_ts');
  if (terms.get('proj') === 'merc' || terms.get('proj') === 'eqc') rename('lat_1', 'lat_ts');
  if (terms.get('proj') === 'omerc' && stated) {
    rename('lon_0', 'lonc');
    terms.set('alpha', String(keys.ProjAzimuthAngleGeoKey ?? 90));
    terms.set('gamma', String(keys.ProjRectifiedGridAngleGeoKey ?? terms.get('alpha')));
  }
  if (stated === methods.polarStereographic) {
    const latitude = Number(terms.get('lat_0') ?? 90);
    if (Math.abs(latitude) !== 90) rename('lat_0', 'lat_ts');
    terms.set('lat_0', latitude < 0 ? '-90' : '90');
    terms.set('lon_0', String(keys.ProjStraightVertPoleLongGeoKey ?? terms.get('lon_0') ?? 0));
  }
  const flags = method === methods.hotineFromOrigin ? ['+no_uoff'] : [];
  const definition = [...[...terms].map(([key, value]) => `+${key}=${value}`), ...flags].join(' ');
  return { definition, degreesPerUnit: isGCS ? conversionParameters.x : 1 };
}

/** In metres, and negative for depths. */
export function heightUnitOf({ VerticalCSTypeGeoKey, VerticalUnitsGeoKey }: Keys): number | undefined {
  for (const vertical of [{ VerticalCSTypeGeoKey }, { VerticalUnitsGeoKey }]) {
    if (!isCode(Object.values(vertical)[0])) continue;
    const { errors, conversionParameters } = toProj4({ GeographicTypeGeoKey: 4326, ...vertical });
    if (Object.keys(errors).length === 0) return conversionParameters.z;
  }
  return undefined;
}

function horizontalOf(keys: Keys): string | undefined {
  const [projected, geographic] = [keys.ProjectedCSTypeGeoKey, keys.GeographicTypeGeoKey];
  const isProjected = isCode(projected) || isCode(keys.ProjectionGeoKey) || keys.ProjCoordTransGeoKey !== undefined;
  const esri = /^ESRI PE String = (.*\])/s.exec(keys.PCSCitationGeoKey ?? '')?.[1];
  if (esri && !isCode(projected)) return esri;
  if (
    !isProjected &&
    (keys.GTModelTypeGeoKey === projectedModel || (geographic ?? keys.GeogSemiMajorAxisGeoKey) === undefined)
  ) {
    // The linear units of EPSG are also its vertical ones.
    const metres = heightUnitOf({ VerticalUnitsGeoKey: keys.ProjLinearUnitsGeoKey });
    return metres === undefined ? undefined : `LOCAL_CS["",UNIT["",${metres}]]`;
  }
  const code = isProjected ? projected : geographic;
  const own = isCode(projected) ? { ...keys, GeographicTypeGeoKey: undefined } : keys;
  const { definition } = definitionOf(own);
  const unitOf = (text: string) => Number(/to_meter=(\S+)/.exec(text)?.[1] ?? 1).toPrecision(8);
  if (isCode(code) && unitOf(definition) === unitOf(definitionOf({ ProjectedCSTypeGeoKey: code }).definition))
    return `EPSG:${code}`;
  // A datum's code is that of its geographic system, plus 2000.
  const geodetic =
    epsg.systems[code ?? 0]?.[1] ?? (isCode(geographic) ? geographic : (keys.GeogGeodeticDatumGeoKey ?? 0) - 2000);
  const shift = epsg.shifts[geodetic]?.[0]?.[4];
  return shift && !definition.includes('towgs84') ? `${definition} +towgs84=${shift}` : definition;
}

/** The text of the system that a GeoTIFF file states, if it states one, as crs.ts reads it. */
export function crsOfGeoKeys(keys: Keys): string | undefined {
  const horizontal = horizontalOf(
    Object.fromEntries(Object.entries(keys).filter(([key]) => !key.startsWith('Vertical'))),
  );
  const unit = heightUnitOf(keys);
  return horizontal && unit ? `${horizontal} +vto_meter=${unit}` : horizontal;
}
