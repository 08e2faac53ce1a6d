// GeoJSON features as the Batch of src/import/web/stored_vectors.cpp takes them.
type Line = number[][];

type Geometry =
  | { type: 'Point'; coordinates: number[] }
  | { type: 'MultiPoint' | 'LineString'; coordinates: Line }
  | { type: 'MultiLineString' | 'Polygon'; coordinates: Line[] }
  | { type: 'MultiPolygon'; coordinates: Line[][] }
  | { type: 'GeometryCollection'; geometries: (Geometry | null)[] };

export interface GeoJsonFeature {
  id?: unknown;
  properties: Partial<Record<string, string | number | boolean | null>>;
  geometry: Geometry | null;
}

interface Shape {
  points: Line;
  lines: Line[];
  polygons: Line[][];
}

function addParts(shape: Shape, geometry: Geometry | null): Shape {
  if (geometry?.type === 'GeometryCollection') return geometry.geometries.reduce(addParts, shape);
  if (geometry?.type === 'Point') shape.points.push(geometry.coordinates);
  if (geometry?.type === 'MultiPoint') shape.points = shape.points.concat(geometry.coordinates);
  if (geometry?.type === 'LineString') shape.lines.push(geometry.coordinates);
  if (geometry?.type === 'MultiLineString') shape.lines = shape.lines.concat(geometry.coordinates);
  if (geometry?.type === 'Polygon') shape.polygons.push(geometry.coordinates);
  if (geometry?.type === 'MultiPolygon') shape.polygons = shape.polygons.concat(geometry.coordinates);
  return shape;
}

export function batchOf(features: GeoJsonFeature[], fields: string[]): { numbers: Float64Array; cells: string } {
  const numbers: number[] = [];
  const addAll =
    <T>(add: (item: T) => unknown) =>
    (items: T[]) => {
      numbers.push(items.length);
      items.forEach(add);
    };
  const addLine = addAll(([x = NaN, y = NaN]: number[]) => numbers.push(x, y));
  const addLines = addAll(addLine);
  const hasParts = (parts: unknown[]) => parts.length > 0;
  let cells = '';
  for (const { id, properties, geometry } of features) {
    const { points, lines, polygons } = addParts({ points: [], lines: [], polygons: [] }, geometry);
    numbers.push(typeof id === 'number' ? id : -1);
    addLine(points.filter(hasParts));
    addLines(lines.filter(hasParts));
    addAll(addLines)(polygons.filter(hasParts));
    for (const field of fields) cells += `${String(properties[field] ?? '').replaceAll('\0', '')}\0`;
  }
  return { numbers: Float64Array.from(numbers), cells };
}
