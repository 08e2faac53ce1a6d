// The browser's library of coordinate systems knows neither their names nor their datums. These come from the
// database of the PROJ that the command uses, so that both put a map in the same place.
import { DatabaseSync } from 'node:sqlite';

/** Where it holds, from west and south to east and north, and the value of PROJ's `+towgs84`. */
export type DatumShift = [number, number, number, number, string];

/** Each is indexed by EPSG codes. */
export interface EpsgTable {
  /** The name of each. Of a projected one also its geographic system, its method, and the metres in its unit. */
  systems: Partial<Record<number, [string, number?, number?, number?]>>;
  /** Horizontal and vertical parts. */
  compounds: Partial<Record<number, [number, number]>>;
  /** Of geographic systems, the most accurate first. */
  shifts: Partial<Record<number, DatumShift[]>>;
}

const inUnit = (column: string, kind: string) =>
  `coalesce(${column} * (select conv_factor from unit_of_measure where auth_name = 'EPSG' and code = ${kind}_uom_code), 0)`;

const methodQuery =
  'select method_code from conversion_table c where c.auth_name = conversion_auth_name and c.code = conversion_code';

const unitQuery = `select conv_factor from axis a join unit_of_measure u on u.auth_name = a.uom_auth_name and u.code = a.uom_code
  where a.coordinate_system_auth_name = 'EPSG' and a.coordinate_system_code = projected_crs.coordinate_system_code`;

// Method 9607 turns the frame, and the others turn the position, as PROJ's parameters do.
const shiftQuery = `
  select source_crs_code, west_lon, south_lat, east_lon, north_lat, iif(method_code = 9607, -1, 1),
    ${['tx', 'ty', 'tz'].map((axis) => inUnit(axis, 'translation')).join()},
    ${['rx', 'ry', 'rz'].map((axis) => inUnit(axis, 'rotation')).join()}, ${inUnit('scale_difference', 'scale_difference')}
  from helmert_transformation_table shift
  join usage on object_table_name = 'helmert_transformation' and object_auth_name = 'EPSG' and object_code = shift.code
  join extent on extent.auth_name = extent_auth_name and extent.code = extent_code
  where shift.auth_name = 'EPSG' and target_crs_code = 4326 and method_code in (9603, 9606, 9607) and not shift.deprecated
    and shift.code not in (select superseded_code from supersession where same_source_target_crs
      and superseded_table_name = 'helmert_transformation' and replacement_table_name = 'helmert_transformation')
  order by coalesce(accuracy, 999), (east_lon - west_lon) * (north_lat - south_lat), shift.code desc`;

export function readEpsgTable(file: string): EpsgTable {
  const database = new DatabaseSync(file, { readOnly: true });
  const rows = <Row>(query: string) =>
    database
      .prepare(query)
      .all()
      .map((row) => Object.values(row) as Row);
  const byCode = <Facts extends unknown[]>(columns: string, table: string) =>
    Object.fromEntries(
      rows<[number, ...Facts]>(`select code, ${columns} from ${table} where auth_name = 'EPSG'`).map(
        ([code, ...facts]) => [code, facts],
      ),
    );
  const table: EpsgTable = {
    systems: {
      ...byCode<[string]>('name', 'geodetic_crs'),
      ...byCode<[string, number, number, number]>(
        `name, geodetic_crs_code, (${methodQuery}), (${unitQuery})`,
        'projected_crs',
      ),
    },
    compounds: byCode<[number, number]>('horiz_crs_code, vertical_crs_code', 'compound_crs'),
    shifts: { 4326: [[-180, -90, 180, 90, '0,0,0']] },
  };
  for (const [code, west, south, east, north, sense, ...values] of rows<
    [number, number, number, number, number, number, ...number[]]
  >(shiftQuery)) {
    // Metres, seconds of arc, and parts in a million.
    const factorOf = (i: number) => (i < 3 ? 1 : i < 6 ? (sense * 648_000) / Math.PI : 1e6);
    const parameters = values.map((value, i) => Number((value * factorOf(i)).toPrecision(10))).join();
    (table.shifts[code] ??= []).push([west, south, east, north, parameters]);
  }
  // Some systems differ from another only by their prime meridian.
  const rotations = 'select source_crs_code, target_crs_code from other_transformation where method_code = 9601';
  for (const [code, fromGreenwich] of rows<[number, number]>(rotations))
    table.shifts[code] ??= table.shifts[fromGreenwich];
  database.close();
  return table;
}
