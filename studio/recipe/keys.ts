// How the keys of world.toml are typed into a field. The builder judges their values.
import { landKinds } from './additions.ts';
import { isList, type Value } from './toml_text.ts';

export interface KeyForm {
  label: string;
  choices?: readonly (string | boolean)[];
  example?: string;
  /** Even one number is a list. */
  list?: boolean;
}

const yesOrNo = [true, false];

const forms: Partial<Record<string, KeyForm>> = {
  biome: {
    label: 'Biome',
    choices: ['alpine', 'temperate', 'boreal', 'mediterranean', 'tropical', 'savanna', 'desert', 'polar'],
  },
  tree_line: { label: 'Tree line in metres' },
  snow_line: { label: 'Snow line in metres' },
  land_cover: { label: 'Map of land cover' },
  generate: { label: 'Kind of land', choices: [...landKinds, 'demo'] },
  size: { label: 'Width in metres' },
  seed: { label: 'Seed' },
  detail: { label: 'Added relief, 0 to 4' },
  spacing: { label: 'Spacing in metres' },
  height_range: { label: 'Heights of black and white', example: '0, 2500' },
  height_scale: { label: 'Metres per unit' },
  encoding: { label: 'Heights in colours', choices: ['terrain-rgb', 'terrarium', 'gsi'] },
  bounds: { label: 'West, south, east and north', example: '1.4, 42.4, 1.8, 42.7' },
  band: { label: 'Band' },
  crs: { label: 'Coordinate system', example: 'EPSG:4326' },
  nodata: { label: 'Value of voids' },
  voids: { label: 'Voids at the edge', choices: ['sea', 'ground'] },
  raw_size: { label: 'Size of a raw file', example: '1025, 1025' },
  raw_type: { label: 'Type of a raw file', choices: ['uint8', 'uint16', 'int16', 'uint32', 'int32', 'float32'] },
  byte_order: { label: 'Byte order', choices: ['little', 'big'] },
  despike: { label: 'Remove spikes', choices: yesOrNo },
  lakes: { label: 'Find lakes', choices: yesOrNo },
  streams: { label: 'Find streams', choices: yesOrNo },
  water_level: { label: 'Water level in metres' },
  flood_hollows: { label: 'Flood hollows too', choices: yesOrNo },
  tile_size: { label: 'Width of one repeat in metres' },
  relief: { label: 'Relief in metres' },
  normals: { label: 'Normal map', choices: ['gl', 'dx'] },
  paving: { label: 'Paving', choices: yesOrNo },
  placed: { label: 'Placed by its rule', choices: yesOrNo },
  add: { label: 'Beside the starter set', choices: yesOrNo },
  height: { label: 'Height in metres' },
  up: { label: 'Upward axis', choices: ['y', 'z'] },
  vertex_colors: { label: 'Vertex colours', choices: ['use', 'ignore'] },
  keep_origin: { label: 'Keep its origin', choices: yesOrNo },
  drape: { label: 'Photograph of the ground' },
  type: { label: 'Becomes', choices: ['road', 'river', 'area', 'lake', 'building', 'tree', 'prop', 'label', 'track'] },
  where: { label: 'Only those where', example: "kind = 'path'" },
  layer: { label: 'Layer of the file' },
  width: { label: 'Width in metres, or its attribute' },
  depth: { label: 'Depth in metres, or its attribute' },
  level: { label: 'Level in metres, or its attribute' },
  material: { label: 'Material, or its attribute' },
  species: { label: 'Species, or its attribute' },
  density: { label: 'Density, 0 to 1' },
  roof: { label: 'Roof', choices: ['tiles', 'slate', 'flat'] },
  model: { label: 'Prop, or its attribute' },
  yaw: { label: 'Turn in degrees, or its attribute' },
  scale: { label: 'Scale, or its attribute' },
  text: { label: 'Text, or its attribute', example: 'name' },
  rank: { label: 'Rank, 0 to 10' },
  color: { label: 'Colour', example: '#e8412c' },
  classes: { label: 'Classes that count', example: '10, 20', list: true },
};

export const readingKeys = [
  'bounds',
  'spacing',
  'height_range',
  'height_scale',
  'crs',
  'encoding',
  'band',
  'nodata',
  'voids',
  'raw_size',
  'raw_type',
  'byte_order',
  'despike',
];

export const formOf = (key: string): KeyForm => forms[key] ?? { label: key.replaceAll('_', ' ') };

export function printValue(value: Value | undefined): string {
  if (isList(value)) return value.map(printValue).join(', ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

/** Numbers, a choice or text. Nothing gives the key back to the builder. */
export function parseValue(typed: string, { choices, list }: KeyForm): Value | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  const choice = choices?.find((choice) => String(choice) === text);
  if (choice !== undefined) return choice;
  const numbers = text
    .split(/[\s,;x×[\]]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length === 0 || !numbers.every(Number.isFinite)) return text;
  return numbers.length > 1 || list ? numbers : numbers[0];
}
