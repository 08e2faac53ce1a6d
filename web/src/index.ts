/** @module farfield */
export * from './bake.ts';
export type * from './collider_types.ts';
export { createViewer } from './create_viewer.ts';
export type * from './edit_types.ts';
export { FarfieldWorld } from './element.ts';
export { type ErrorCode, FarfieldError } from './errors.ts';
export type { ViewerEvents } from './events.ts';
export type * from './guide_types.ts';
export * from './types.ts';
export type { Viewer } from './viewer.ts';
