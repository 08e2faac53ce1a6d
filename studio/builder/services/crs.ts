// Coordinate systems, through proj4js. A system is an EPSG code, WKT or a PROJ string.
import epsg from 'farfield:epsg';
import proj4 from 'proj4';
import { NeedsTheCommand } from '../../../web/src/import/tool.ts';
import type { DatumShift } from '../epsg_table.ts';
import { definitionOf, heightUnitOf, unknownProjection } from './geo_keys.ts';

type Point = [number, number];

interface Conversion {
  forward(point: Point): Point;
  inverse(point: Point): Point;
}

/** As the Crs of src/import/raster/projection.h. */
export interface Description {
  text: string;
  name: string;
  metresPerUnit: number;
  heightUnit?: number;
  pointsDown?: boolean;
}

interface System {
  description: Description;
  ellipsoid: string;
  radius: number;
  /** To degrees on its own datum. */
  angles: Conversion;
  /** From there to WGS 84, the best first. None if the datum is not known. */
  shifts: DatumShift[];
}

/** What proj4js makes of a definition. */
interface Parsed {
  a: number;
  b: number;
  axis: string;
  names: string[];
  title?: string;
  name?: string;
  to_meter?: number;
  datum: object;
  datum_params?: (string | number)[] | null;
}

const everywhere = [-180, -90, 180, 90] as const;
const wgs84 = '+a=6378137 +b=6356752.314245179';
const webMercator = 3857;

const parse = (definition: string) => new proj4.Proj(definition) as unknown as Parsed;

function systemFrom(
  definition: string,
  facts: Partial<Description>,
  shifts?: DatumShift[],
  degreesPerUnit = 1,
): System {
  const own = parse(definition);
  const isGeographic = own.names.includes('longlat');
  // Web Mercator puts the angles of WGS 84 on a sphere.
  const ellipsoid = own.a === 6378137 && own.b === own.a ? wgs84 : `+a=${own.a} +b=${own.b}`;
  const plain = parse(`+proj=longlat ${ellipsoid}`);
  const stated = own.datum_params?.join();
  own.datum = plain.datum;
  const converter = proj4(own as never, plain as never);
  const turned = /^(ws|sw)u/.test(own.axis);
  return {
    description: {
      text: definition,
      name: own.title ?? /^\w+\["([^"]+)"/.exec(definition)?.[1] ?? 'an unnamed system',
      metresPerUnit: isGeographic ? 0 : (own.to_meter ?? 1),
      ...facts,
    },
    ellipsoid,
    radius: own.a,
    angles: {
      forward: ([x, y]) => converter.forward<Point>([x * degreesPerUnit, y * degreesPerUnit], turned),
      inverse: (point) => converter.inverse(point, turned).map((value) => value / degreesPerUnit) as Point,
    },
    shifts: shifts ?? (stated ? [[...everywhere, stated]] : []),
  };
}

function systemOfCode(code: number): System | undefined {
  const [horizontal = code, vertical] = epsg.compounds[code] ?? [];
  const [name, geodetic] = epsg.systems[horizontal] ?? [];
  if (name === undefined) return undefined;
  const { definition, degreesPerUnit } = definitionOf({ ProjectedCSTypeGeoKey: horizontal });
  const facts = {
    text: `EPSG:${horizontal}`,
    name,
    ...verticalFacts(heightUnitOf({ VerticalCSTypeGeoKey: vertical })),
  };
  return systemFrom(definition, facts, epsg.shifts[geodetic ?? horizontal] ?? [], degreesPerUnit);
}

function verticalFacts(unit: number | undefined): Partial<Description> {
  return unit ? { heightUnit: Math.abs(unit), pointsDown: unit < 0 } : {};
}

function systemOfWkt(text: string): System | undefined {
  if (/^(LOCAL_CS|ENGCRS)\[/.test(text)) {
    const metresPerUnit = Number(/UNIT\["[^"]*",\s*([\d.]+)/.exec(text)?.[1] ?? 1);
    return { ...systemFrom('+proj=longlat', {}), description: { text: '', name: 'a local system', metresPerUnit } };
  }
  // The vertical part follows the horizontal one, or the two are wrapped in a compound.
  const [, flat = text, vertical] = /^(?:COMP\w+\["[^"]*",\s*)?(.*\]),\s*(VERT_?C\w+\[.*)$/s.exec(text) ?? [];
  const code = /(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\]$/.exec(flat)?.[1];
  const isWebMercator = /Auxiliary_Sphere|Pseudo.Mercator/i.test(flat);
  const system = systemOfCode(isWebMercator ? webMercator : Number(code)) ?? systemFrom(flat, {});
  if (!vertical) return system;
  const heightUnit = Number(/UNIT\["[^"]*",\s*([\d.]+)/.exec(vertical)?.[1] ?? 1);
  const pointsDown = /,\s*down\b|"Direction",\s*-1/i.test(vertical);
  return { ...system, description: { ...system.description, heightUnit, pointsDown } };
}

function systemOfText(text: string): System | undefined {
  if (/^(urn:ogc:def:crs:)?OGC:[\d.]*:?CRS84$|^WGS ?84$/i.test(text)) return systemOfCode(4326);
  const code = /^(?:urn:ogc:def:crs:EPSG:[\d.]*|EPSG):(\d+)$/i.exec(text)?.[1];
  if (code) return systemOfCode(Number(code));
  if (text.startsWith('+')) return systemFrom(text, {});
  if (/^Projection\s/i.test(text)) throw new NeedsTheCommand('the browser does not read the old form of .prj files.');
  return /^\w+\[/.test(text) ? systemOfWkt(text) : undefined;
}

const systems = new Map<string, System | undefined>();

function systemOf(text: string): System | undefined {
  if (systems.has(text)) return systems.get(text);
  // `crsOfGeoKeys` adds the metres in a unit of height, which are negative for depths.
  const [, horizontal = text, unit] = /^(.*) \+vto_meter=(\S+)$/s.exec(text) ?? [];
  let system: System | undefined;
  try {
    system = systemOfText(horizontal.trim());
  } catch (cause) {
    if (cause instanceof NeedsTheCommand) throw cause;
    if (String(cause).includes('projection name')) throw unknownProjection();
  }
  system &&= { ...system, description: { ...system.description, ...verticalFacts(Number(unit)) } };
  systems.set(text, system);
  return system;
}

export const describeCrs = (text: string): Description | undefined => systemOf(text)?.description;

const shifters = new Map<string, Conversion>();

/** Between a system's datum and WGS 84, by the best shift for that place. */
function shifterAt({ shifts, ellipsoid }: System, [x, y]: Point): Conversion {
  const covers = ([west, south, east, north]: DatumShift) =>
    y >= south && y <= north && (west <= east ? x >= west && x <= east : x >= west || x <= east);
  const definition = `+proj=longlat ${ellipsoid} +towgs84=${(shifts.find(covers) ?? shifts[0])?.[4] ?? ''}`;
  const shifter = shifters.get(definition) ?? proj4(definition, 'WGS84');
  shifters.set(definition, shifter);
  return shifter;
}

/** In place. A point without an image becomes infinite. */
export function transform(from: string, to: string, points: Float64Array): void {
  const [source, target] = [systemOf(from), systemOf(to)];
  if (!source || !target) throw new Error('the coordinate system is not known.');
  if (Math.abs(source.radius / target.radius - 1) > 0.005) {
    throw new Error(`coordinates cannot be converted from ${source.description.name} to ${target.description.name}.`);
  }
  const changesDatum = source.shifts.length > 0 && target.shifts.length > 0 && source.shifts !== target.shifts;
  for (let i = 0; i < points.length; i += 2) {
    let point: Point = [points[i] ?? NaN, points[i + 1] ?? NaN];
    try {
      point = source.angles.forward(point);
      if (changesDatum) point = shifterAt(source, point).forward(point);
      if (changesDatum) point = shifterAt(target, point).inverse(point);
      point = Math.abs(point[1]) <= 90 ? target.angles.inverse(point) : [NaN, NaN];
    } catch {
      point = [NaN, NaN];
    }
    points.set(point.every(Number.isFinite) ? point : [Infinity, Infinity], i);
  }
}

/** Stereographic around the point, on the same datum. Nothing if the point is not on the globe. */
export function tangentCrs(crs: string, point: Point): string | undefined {
  const system = systemOf(crs);
  if (!system) return undefined;
  const angles = Float64Array.from(point);
  transform(crs, `+proj=longlat ${system.ellipsoid}`, angles);
  const [longitude = NaN, latitude = NaN] = angles;
  if (!(Math.abs(latitude) <= 90)) return undefined;
  const centre = `+lat_0=${latitude} +lon_0=${longitude - 360 * Math.round(longitude / 360)}`;
  return `+proj=stere ${centre} +k_0=1 ${system.ellipsoid}`;
}
