import type { Vec3 } from 'farfield';

/** `[x, z]` on the ground, or `[x, y]` in CSS pixels of the stage. */
export type Vec2 = readonly [number, number];

export const add = (a: Vec3, b: Vec3, times = 1): Vec3 => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];
export const subtract = (a: Vec3, b: Vec3) => add(a, b, -1);
export const dot = (a: Vec3, b: Vec3) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a: Vec3, b: Vec3) => Math.hypot(...subtract(a, b));
export const unit = (v: Vec3) => add([0, 0, 0], v, 1 / Math.hypot(...v));

export const apart = (a: Vec2, b: Vec2) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a: Vec2, b: Vec2, share: number): Vec2 => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
/** Keeps files short and readable. */
export const hundredths = (value: number) => Math.round(value * 100) / 100;
export const pointOf = ([x, y, z]: Vec3): Vec3 => [hundredths(x), hundredths(y), hundredths(z)];
export const placeOf = ([x, , z]: Vec3): Vec2 => [hundredths(x), hundredths(z)];
