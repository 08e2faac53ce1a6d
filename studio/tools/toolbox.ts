import type { Edit, Vec3, WorldInfo } from 'farfield';
import { clamp, hundredths, type Vec2 } from '../editor/vectors.ts';
import { type Field, numberIn, radiusRange, roughly, type Values } from './fields.ts';
import { builtInStamps, type Stamp } from './stamps.ts';
import { type Tool, toolOf } from './table.ts';

type Members = Pick<WorldInfo, 'materials' | 'species'> & Partial<Pick<WorldInfo, 'props'>>;

/** In metres: the least that the engine takes. */
const sharpestEdge = 0.05;

/** Where an edit acts. */
export type Shape =
  { path: readonly (Vec2 | Vec3)[]; pressure?: readonly number[] } | { polygon: readonly Vec2[] } | { at: Vec2 | Vec3 };

/** The options of every tool, and the edits that follow from them. */
export class Toolbox {
  members: Members = { materials: [], species: [] };
  stamps: Stamp[] = [...builtInStamps];
  /** Where new edits go. */
  layer: string | undefined;
  /** Brushes fill an outline instead of following the pointer. */
  outlining = false;
  /** The soft edge outside an outline, in metres. */
  outlineEdge = 4;
  /** As if Ctrl were held, for those who have no keyboard. */
  inverted = false;
  #radius = 30;
  /** Scaled options are kept as shares of the radius. */
  readonly #chosen = new Map<string, Values>();

  get radius(): number {
    return this.#radius;
  }

  set radius(metres: number) {
    this.#radius = clamp(metres, radiusRange.min, radiusRange.max);
  }

  /** The keys `[` and `]`. */
  resize(steps: number, tool?: Tool): void {
    const own = tool?.fields.find(({ key }) => key === 'radius');
    if (tool && own?.kind === 'slider') {
      const radius = roughly(numberIn(this.valuesOf(tool), 'radius') * 1.25 ** steps);
      return this.choose(tool, 'radius', clamp(radius, own.min, own.max));
    }
    this.radius = roughly(this.radius * 1.25 ** steps);
  }

  softnessOf(tool: Tool): number {
    return numberIn({ softness: tool.softness, ...this.#chosen.get(tool.id) }, 'softness');
  }

  choose(tool: Tool, key: string, value: Values[string]): void {
    const kept = tool.scaled?.[key] !== undefined && typeof value === 'number' ? value / this.radius : value;
    this.#chosen.set(tool.id, { ...this.#chosen.get(tool.id), [key]: kept });
  }

  valuesOf(tool: Tool): Values {
    return Object.fromEntries(tool.fields.map((field) => [field.key, this.#valueOf(tool, field)]));
  }

  /** `more` is added to the tool's options, or replaces them. */
  editOf(tool: Tool, shape: Shape, keys: { invert?: boolean; smooth?: boolean } = {}, more: Values = {}): Edit {
    const smoother = keys.smooth && tool.group === 'shape' && tool.gesture === 'brush' ? toolOf('smooth') : undefined;
    if (smoother) return this.editOf(smoother, shape);
    const softener = keys.smooth && tool.id === 'dig' ? toolOf('soften') : undefined;
    if (softener) return this.editOf(softener, shape, {}, { radius: this.valuesOf(tool).radius });
    const { stamp, ...values }: Values = { ...this.valuesOf(tool), ...more };
    const inverse = (keys.invert ?? false) !== this.inverted ? tool.invert?.change(values) : {};
    const heights = this.stamps.find(({ name }) => name === stamp)?.heights;
    const fields = {
      type: tool.id,
      id: undefined,
      ...values,
      ...tool.fixed?.(values),
      ...inverse,
      ...this.#brushOf(tool, shape),
      layer: this.layer,
      ...shape,
      heights,
    };
    return Object.fromEntries(Object.entries<unknown>(fields).filter(([, value]) => value !== undefined)) as Edit;
  }

  #brushOf(tool: Tool, shape: Shape): Values {
    if (tool.softness === undefined) return {};
    if ('polygon' in shape) return { edge: this.outlineEdge };
    return {
      radius: this.radius,
      edge: clamp(hundredths(this.radius * this.softnessOf(tool)), sharpestEdge, this.radius),
    };
  }

  /** A material or species that the world no longer has gives way to one that it does. */
  #valueOf(tool: Tool, field: Field): Values[string] {
    const chosen = this.#chosen.get(tool.id)?.[field.key];
    const { materials, species, props = [] } = this.members;
    switch (field.kind) {
      case 'slider': {
        const scale = tool.scaled?.[field.key];
        if (scale === undefined) return chosen ?? field.initial;
        return clamp(Number((Number(chosen ?? scale) * this.radius).toPrecision(4)), field.min, field.max);
      }
      case 'material':
        return (
          materials.find((name) => name === chosen) ??
          (field.empty ? undefined : (materials.find((name) => name === field.prefer) ?? materials.at(-1)))
        );
      case 'species': {
        const mix = species.filter((name) => [chosen].flat().includes(name));
        if (!field.many) return mix[0] ?? species[0];
        return mix.length > 0 ? mix : field.empty ? undefined : species.slice(0, 1);
      }
      case 'text':
        return chosen ?? field.initial;
      case 'stamp':
        return (this.stamps.find(({ name }) => name === chosen) ?? this.stamps[0])?.name;
      case 'prop':
        return (props.find(({ name }) => name === chosen) ?? props.at(-1))?.name;
      case 'switch':
      case 'choice':
      case 'metres':
        return chosen;
    }
  }
}
