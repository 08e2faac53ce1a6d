/** A tool's options, under the names that its edit has for them. */
export type Values = Readonly<Record<string, number | boolean | string | readonly string[] | null | undefined>>;

export interface Range {
  min: number;
  max: number;
  /** A share is from 0 to 1, and shown in percent. */
  unit: 'm' | '°' | 'share' | '';
  /** For sizes that span powers of ten. */
  log?: boolean;
  step?: number;
}

export type Field = { key: string; label: string } & (
  | ({ kind: 'slider'; initial: number } & Range)
  /** May be left empty, which means what `empty` says. */
  | { kind: 'metres'; empty: string }
  /** One with an `initial` text cannot be left empty. */
  | { kind: 'text'; initial?: string; empty?: string }
  | { kind: 'material'; prefer?: string; empty?: string }
  | { kind: 'species'; many: boolean; empty?: string }
  | { kind: 'prop' }
  | { kind: 'switch'; off: string; on: string }
  /** Values with their labels. The first is the default. */
  | { kind: 'choice'; choices: readonly (readonly [string, string])[] }
  | { kind: 'stamp' }
);

export const share = (key: string, label: string, initial: number): Field => ({
  key,
  label,
  kind: 'slider',
  initial,
  min: 0.01,
  max: 1,
  step: 0.01,
  unit: 'share',
});

export const length = (key: string, label: string, initial: number, min: number, max: number): Field => ({
  key,
  label,
  kind: 'slider',
  initial,
  min,
  max,
  log: true,
  unit: 'm',
});

export const yaw: Field = {
  key: 'yaw',
  label: 'Turn',
  kind: 'slider',
  initial: 0,
  min: 0,
  max: 360,
  step: 1,
  unit: '°',
};

export const radiusRange: Range = { min: 0.5, max: 2000, log: true, unit: 'm' };

export const numberIn = (values: Values, key: string) => (typeof values[key] === 'number' ? values[key] : 0);

/** Two digits that count. */
export const roughly = (value: number) => Number(value.toPrecision(2));
