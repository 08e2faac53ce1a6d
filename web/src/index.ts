export * from './bake.ts';
export type * from './collider_types.ts';
export type * from './edit_types.ts';
export { FarfieldWorld } from './element.ts';
export { type ErrorCode, FarfieldError } from './errors.ts';
export type { ViewerEvents } from './events.ts';
export * from './types.ts';
export { createViewer, type Viewer } from './viewer.ts';
