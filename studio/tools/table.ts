// Every tool. A new kind of edit that is brushed, outlined or placed needs only a row here.
import type { Edit } from 'farfield';
import * as icons from 'lucide';
import { type Field, length, numberIn, share, type Values, yaw } from './fields.ts';

export interface Tool {
  /** The `type` of the edit that it makes, unless `fixed` gives another; or `look` or `select`. */
  id: Edit['type'] | 'look' | 'select' | 'tunnel';
  label: string;
  /** W, A, S, D, Q and E fly, and G walks. */
  key: string;
  icon: icons.IconNode;
  group: 'view' | 'shape' | 'cover' | 'build' | 'rock' | 'name';
  hint: string;
  /**
   * `brush` follows the pointer, or fills an outline. `line` joins the two ends of a drag, and `dab` is at its end.
   * `path`, `polygon` and `at` make a feature that has its points under that name. `carve` drags a ball through rock,
   * and `span` is a path through space between two places on the ground.
   */
  gesture: 'look' | 'select' | 'brush' | 'line' | 'dab' | 'path' | 'polygon' | 'at' | 'carve' | 'span';
  /** The share of a brush's radius that is soft at first. */
  softness?: number;
  fields: readonly Field[];
  /** The fields of its edit that follow from its options. */
  fixed?(values: Values): Values;
  /** The options that grow and shrink with the brush, as shares of its radius at first. */
  scaled?: Readonly<Record<string, number>>;
  /** What Ctrl does, and the fields that it changes. */
  invert?: { label: string; change(values: Values): Values };
  /** The option that grows while the brush is held still. */
  builds?: string;
  /** The option that Alt and a click set to the height of the ground. */
  samples?: string;
}

const strength = (initial: number) => share('strength', 'Strength', initial);
const ball = length('radius', 'Radius', 3, 0.5, 15);
const roughness = { ...share('roughness', 'Roughness', 0.5), min: 0 } as Field;
const lining: Field = { key: 'material', label: 'Walls', kind: 'material', empty: 'Rock' };
const lowering = (label: string) => ({ label, change: (values: Values) => ({ amount: -numberIn(values, 'amount') }) });

export const tools: readonly Tool[] = [
  {
    id: 'look',
    label: 'Look',
    key: 'H',
    icon: icons.Orbit,
    group: 'view',
    gesture: 'look',
    fields: [],
    hint: 'Drag to circle a place. Shift and drag to slide the ground.',
  },
  {
    id: 'select',
    label: 'Select',
    key: 'V',
    icon: icons.MousePointer2,
    group: 'view',
    gesture: 'select',
    fields: [],
    hint: 'Click a road, an area, water, a building, a prop, a tree or a name. Drag it or its points; Delete removes.',
  },
  {
    id: 'raise',
    label: 'Raise',
    key: 'R',
    icon: icons.Mountain,
    group: 'shape',
    gesture: 'brush',
    softness: 1,
    fields: [length('amount', 'Height', 10, 0.05, 1000)],
    scaled: { amount: 0.3 },
    invert: lowering('Lower'),
    builds: 'amount',
    hint: 'Drag to raise the ground, or hold still to pile it up. Ctrl lowers, Shift smooths.',
  },
  {
    id: 'flatten',
    label: 'Flatten',
    key: 'F',
    icon: icons.ArrowDownToLine,
    group: 'shape',
    gesture: 'brush',
    softness: 0.5,
    fields: [{ key: 'height', label: 'Height', kind: 'metres', empty: 'Where you start' }, strength(1)],
    samples: 'height',
    hint: 'Drag to level the ground. Alt and a click take the height from a place.',
  },
  {
    id: 'smooth',
    label: 'Smooth',
    key: 'M',
    icon: icons.Waves,
    group: 'shape',
    gesture: 'brush',
    softness: 0.6,
    fields: [strength(0.8)],
    hint: 'Drag to soften bumps and edges.',
  },
  {
    id: 'ramp',
    label: 'Ramp',
    key: 'L',
    icon: icons.TriangleRight,
    group: 'shape',
    gesture: 'line',
    softness: 0.5,
    fields: [strength(1)],
    hint: 'Drag from one end to the other, for an even slope between them.',
  },
  {
    id: 'roughen',
    label: 'Roughen',
    key: 'N',
    icon: icons.Activity,
    group: 'shape',
    gesture: 'brush',
    softness: 0.6,
    fields: [length('amount', 'Height of bumps', 2, 0.05, 300), length('size', 'Width of bumps', 10, 1, 2000)],
    scaled: { amount: 0.1, size: 0.5 },
    hint: 'Drag to add natural bumps.',
  },
  {
    id: 'erode',
    label: 'Erode',
    key: 'O',
    icon: icons.CloudRain,
    group: 'shape',
    gesture: 'brush',
    softness: 0.5,
    fields: [strength(0.8)],
    hint: 'Drag over slopes to weather them.',
  },
  {
    id: 'stamp',
    label: 'Stamp',
    key: 'K',
    icon: icons.Stamp,
    group: 'shape',
    gesture: 'dab',
    softness: 0.25,
    fields: [length('amount', 'Height', 30, 0.1, 3000), yaw, { key: 'stamp', label: 'Shape', kind: 'stamp' }],
    scaled: { amount: 0.6 },
    invert: lowering('Press in'),
    hint: 'Click to stamp a landform, and drag to move it. Ctrl presses it in.',
  },
  {
    id: 'paint',
    label: 'Paint',
    key: 'B',
    icon: icons.Paintbrush,
    group: 'cover',
    gesture: 'brush',
    softness: 0.4,
    fields: [strength(1), { key: 'material', label: 'Material', kind: 'material', prefer: 'rock' }],
    invert: { label: 'Erase', change: () => ({ material: null }) },
    hint: 'Drag to paint the ground. Ctrl gives it back to the rules.',
  },
  {
    id: 'scatter',
    label: 'Plant',
    key: 'C',
    icon: icons.Trees,
    group: 'cover',
    gesture: 'brush',
    softness: 0.3,
    fields: [share('density', 'Density', 0.7), { key: 'species', label: 'Mix', kind: 'species', many: true }],
    invert: { label: 'Remove', change: () => ({ type: 'clear', density: undefined }) },
    hint: 'Drag to plant the chosen mix. Ctrl removes those species.',
  },
  {
    id: 'clear',
    label: 'Clear',
    key: 'X',
    icon: icons.Axe,
    group: 'cover',
    gesture: 'brush',
    softness: 0.15,
    fields: [{ key: 'species', label: 'Species', kind: 'species', many: true, empty: 'All' }],
    hint: 'Drag to remove trees, bushes and rocks.',
  },
  {
    id: 'tree',
    label: 'Tree',
    key: 'T',
    icon: icons.TreePine,
    group: 'build',
    gesture: 'at',
    fields: [
      { key: 'height', label: 'Height', kind: 'metres', empty: 'Natural' },
      yaw,
      { key: 'species', label: 'Species', kind: 'species', many: false },
    ],
    hint: 'Click to plant one tree.',
  },
  {
    id: 'prop',
    label: 'Prop',
    key: 'Y',
    icon: icons.House,
    group: 'build',
    gesture: 'at',
    fields: [
      { key: 'model', label: 'Model', kind: 'prop' },
      { key: 'scale', label: 'Scale', kind: 'slider', initial: 1, min: 0.05, max: 50, log: true, unit: '' },
      yaw,
      { key: 'y', label: 'Stand at', kind: 'metres', empty: 'On the ground' },
      { key: 'level', label: 'Ground', kind: 'switch', off: 'As it is', on: 'Level' },
    ],
    samples: 'y',
    hint: 'Click to place a model, and drag to move it. Drop a glTF file on the world to add one.',
  },
  {
    id: 'building',
    label: 'Building',
    key: 'Z',
    icon: icons.Building2,
    group: 'build',
    gesture: 'polygon',
    fields: [
      length('height', 'Height', 6, 2, 200),
      {
        key: 'roof',
        label: 'Roof',
        kind: 'choice',
        choices: [
          ['tiles', 'Tiles'],
          ['slate', 'Slate'],
          ['flat', 'Flat'],
        ],
      },
    ],
    hint: 'Click the corners of its walls. Enter, or a click on the first, closes it.',
  },
  {
    id: 'road',
    label: 'Road',
    key: 'P',
    icon: icons.Route,
    group: 'build',
    gesture: 'path',
    fields: [
      length('width', 'Width', 5, 1, 60),
      { key: 'material', label: 'Paving', kind: 'material', prefer: 'cobblestone' },
      { key: 'bridge', label: 'Over valleys', kind: 'switch', off: 'Follow', on: 'Bridge' },
      { key: 'tunnel', label: 'Through hills', kind: 'switch', off: 'Follow', on: 'Tunnel' },
    ],
    hint: 'Click along the way. Enter, or a second click on the last point, ends the road.',
  },
  {
    id: 'area',
    label: 'Area',
    key: 'U',
    icon: icons.Pentagon,
    group: 'build',
    gesture: 'polygon',
    fields: [
      { key: 'height', label: 'Level at', kind: 'metres', empty: 'Keep the slope' },
      { key: 'material', label: 'Ground', kind: 'material', empty: 'As it is' },
      { key: 'species', label: 'Plants', kind: 'species', many: true, empty: 'None' },
      share('density', 'Density', 0.8),
    ],
    samples: 'height',
    hint: 'Click the corners of a field, wood or terrace. Enter, or a click on the first, closes it.',
  },
  {
    id: 'river',
    label: 'River',
    key: 'I',
    icon: icons.Spline,
    group: 'build',
    gesture: 'path',
    fields: [length('width', 'Width', 6, 1, 200), { key: 'depth', label: 'Depth', kind: 'metres', empty: 'To suit' }],
    hint: 'Click from the source down to the mouth. Enter, or a second click on the last point, ends the river.',
  },
  {
    id: 'lake',
    label: 'Lake',
    key: 'J',
    icon: icons.Droplet,
    group: 'build',
    gesture: 'polygon',
    fields: [
      { key: 'level', label: 'Level at', kind: 'metres', empty: 'The lowest rim' },
      { key: 'depth', label: 'Depth', kind: 'metres', empty: 'To suit' },
    ],
    samples: 'level',
    hint: 'Click along the shore. Enter, or a click on the first point, closes it.',
  },
  {
    id: 'dig',
    label: 'Dig',
    key: '3',
    icon: icons.Pickaxe,
    group: 'rock',
    gesture: 'carve',
    fields: [ball, roughness, lining],
    invert: { label: 'Fill', change: () => ({ type: 'fill' }) },
    hint: 'Drag to dig, or hold still to bore deeper. Ctrl adds rock, Shift softens.',
  },
  {
    id: 'tunnel',
    label: 'Tunnel',
    key: '4',
    icon: icons.Rainbow,
    group: 'rock',
    gesture: 'span',
    fields: [ball, roughness, lining],
    fixed: (values) => ({ type: 'dig', curved: true, floor: Math.round(60 * numberIn(values, 'radius')) / 100 }),
    invert: { label: 'Arch', change: () => ({ type: 'fill', floor: undefined }) },
    hint: 'Click one mouth, the way over the hill, and the other mouth. Enter ends it. Ctrl builds an arch.',
  },
  {
    id: 'soften',
    label: 'Soften',
    key: '5',
    icon: icons.Blend,
    group: 'rock',
    gesture: 'carve',
    fields: [ball, strength(1)],
    hint: 'Drag to round off the walls of caves and arches.',
  },
  {
    id: 'coat',
    label: 'Coat',
    key: '6',
    icon: icons.SprayCan,
    group: 'rock',
    gesture: 'carve',
    fields: [ball, { key: 'material', label: 'Material', kind: 'material', prefer: 'rock' }],
    invert: { label: 'Erase', change: () => ({ material: null }) },
    hint: 'Drag to paint the walls of caves and arches. Ctrl gives them to the rules of the ground.',
  },
  {
    id: 'hole',
    label: 'Hole',
    key: '7',
    icon: icons.CircleDashed,
    group: 'rock',
    gesture: 'polygon',
    fields: [],
    hint: 'Click the corners of ground to leave out, for a cave of your own. Enter closes it.',
  },
  {
    id: 'light',
    label: 'Light',
    key: '8',
    icon: icons.Lightbulb,
    group: 'rock',
    gesture: 'at',
    fields: [
      { key: 'intensity', label: 'Intensity', kind: 'slider', initial: 2, min: 0.05, max: 100, log: true, unit: '' },
      length('reach', 'Reach', 20, 1, 200),
      { key: 'color', label: 'Colour', kind: 'text', empty: '#ffddb3' },
    ],
    hint: 'Click a wall or the ground to hang a light before it.',
  },
  {
    id: 'label',
    label: 'Label',
    key: '1',
    icon: icons.Type,
    group: 'name',
    gesture: 'at',
    fields: [
      { key: 'text', label: 'Text', kind: 'text', initial: 'New label' },
      {
        key: 'kind',
        label: 'Kind',
        kind: 'choice',
        choices: [
          ['place', 'Place'],
          ['peak', 'Peak'],
          ['water', 'Water'],
        ],
      },
      { key: 'rank', label: 'Rank', kind: 'slider', initial: 5, min: 0, max: 10, step: 1, unit: '' },
    ],
    hint: 'Type a text, and click to name a place. A higher rank shows from further away.',
  },
  {
    id: 'track',
    label: 'Track',
    key: '2',
    icon: icons.Waypoints,
    group: 'name',
    gesture: 'path',
    fields: [
      { key: 'text', label: 'Text', kind: 'text', empty: 'None' },
      { key: 'color', label: 'Colour', kind: 'text', empty: '#ff4a2e' },
    ],
    hint: 'Click along the route. Enter, or a second click on the last point, ends the track.',
  },
];

export const toolOf = (id: string) => tools.find((tool) => tool.id === id);
