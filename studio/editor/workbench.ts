import type { Edit, Feature, Guide, Place, Tree, Vec3, Viewer } from 'farfield';
import { Brushing } from '../tools/brushing.ts';
import { Carving } from '../tools/carving.ts';
import { type Contents, contentsOf, pointsOf } from '../tools/features.ts';
import { roughly } from '../tools/fields.ts';
import type { Bench, Gesture, Mark, Pointer } from '../tools/gesture.ts';
import { Outlining } from '../tools/outlining.ts';
import { Selecting } from '../tools/selecting.ts';
import { type Tool, toolOf } from '../tools/table.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import type { Draft } from './draft.ts';
import { Navigator } from './navigator.ts';
import type { Session } from './session.ts';
import { apart, between, hundredths, placeOf, type Vec2 } from './vectors.ts';

/** Of the brush, when a world is first seen. */
const firstRadiusPixels = 70;

/** Joins the tool in hand to one open world. A rebuilt world gets a new one. */
export class Workbench implements Bench {
  readonly session: Session;
  readonly viewer: Viewer;
  readonly toolbox: Toolbox;
  readonly navigator: Navigator;
  readonly selection = new Selecting(this);
  /** Where the pointer last was over the world. */
  hover: Pointer | undefined;
  #tool: Tool;
  #gesture: Gesture | undefined;
  #contents: Contents | undefined;
  #guide: Guide | undefined;

  constructor(session: Session, viewer: Viewer, toolbox: Toolbox, size: () => Vec2) {
    this.session = session;
    this.viewer = viewer;
    this.toolbox = toolbox;
    this.navigator = new Navigator(viewer, size);
    toolbox.members = viewer.world;
    viewer.on('edit', () => (this.#contents = undefined));
    // Without it, a label is still selected by its place.
    viewer.guide().then(
      (guide) => (this.#guide = guide),
      () => undefined,
    );
    this.#tool = this.tool = toolOf('raise') as Tool;
  }

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.#gesture?.leave();
    if (tool !== this.#tool) this.toolbox.inverted = false;
    this.#tool = tool;
    const outlines =
      ['path', 'polygon', 'span'].includes(tool.gesture) || (tool.gesture === 'brush' && this.toolbox.outlining);
    if (tool.gesture === 'look') this.#gesture = undefined;
    else if (tool.gesture === 'select') this.#gesture = this.selection;
    else if (tool.gesture === 'carve') this.#gesture = new Carving(this, tool);
    else this.#gesture = outlines ? new Outlining(this, tool) : new Brushing(this, tool);
  }

  /** The tool that only looks has none. */
  get gesture(): Gesture | undefined {
    return this.#gesture;
  }

  get contents(): Contents {
    return (this.#contents ??= contentsOf([...(this.session.world?.builtFeatures ?? []), ...this.viewer.edits]));
  }

  get features(): ReadonlyMap<string, Feature> {
    return this.contents.features;
  }

  get marks(): Mark[] {
    return this.navigator.walking ? [] : (this.#gesture?.marks(this.hover) ?? []);
  }

  get centre(): Vec2 {
    return between([0, 0], this.navigator.size, 0.5);
  }

  /** Throws if the tool would draw into a layer that does not show. */
  async press(pointer: Pointer): Promise<void> {
    const { samples } = this.#tool;
    const { layer } = this.toolbox;
    if (pointer.sample && samples) {
      if (pointer.ground) this.toolbox.choose(this.#tool, samples, hundredths(pointer.ground[1]));
      return this.#gesture?.refresh?.();
    }
    if (this.#gesture !== this.selection && this.isHidden(layer))
      throw new Error(`The layer "${layer ?? ''}" is hidden. Show it, or choose another.`);
    if (this.#tool.id === 'prop' && this.viewer.world.props.length === 0)
      throw new Error('This world has no props yet. Drop a glTF file on it, and use that as a prop.');
    await this.#gesture?.down(pointer);
  }

  /** Ctrl+Z takes back the last point of an outline that is being drawn, and otherwise the last step. */
  undo(): void {
    if (this.#gesture?.unfinished) this.#gesture.command('delete');
    else void this.session.undo();
  }

  /** Selects a feature, and brings it into view. */
  async reveal(feature: Feature): Promise<void> {
    this.tool = toolOf('select') as Tool;
    this.selection.select(feature.id);
    const points = pointsOf(feature).map((point) => this.metresOf(point));
    const middle = points.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));
    await this.navigator.frame(middle, 2.5 * points.reduce((most, point) => Math.max(most, apart(point, middle)), 20));
  }

  /** Onto the ground under the pointer, or else in the middle of the view, and back again. */
  async toggleWalking(): Promise<void> {
    if (this.navigator.walking) return this.navigator.stopWalking();
    this.#gesture?.leave();
    const ground = this.hover?.ground ?? (await this.navigator.groundUnder(this.centre));
    await this.navigator.walkAt(placeOf(ground ?? this.navigator.view.eye), ground?.[1]);
  }

  /** Gives the brush a size that suits the view. */
  async fitBrush(): Promise<void> {
    const ground = await this.navigator.groundUnder(this.centre);
    if (ground) this.toolbox.radius = roughly(firstRadiusPixels * this.pixelAt(ground));
  }

  isHidden(layer: string | undefined): boolean {
    return this.contents.layers.get(layer)?.hidden ?? false;
  }

  begin(label: string): Draft {
    return this.session.begin(label);
  }

  edit(label: string, ...edits: Edit[]): void {
    void this.session.edit(label, ...edits);
  }

  metresOf(place: Place): Vec2 {
    if (!('lon' in place)) return place;
    const { x, z } = this.viewer.positionOf(place.lon, place.lat);
    return [x, z];
  }

  inside(place: Vec2): Vec2 {
    return this.navigator.inside(place);
  }

  screenOf(place: Vec2): Vec2 | undefined {
    const y = this.navigator.heightAt(place);
    return y === undefined ? undefined : this.navigator.view.screenOf([place[0], y, place[1]], this.navigator.size);
  }

  pixelAt(point: Vec3): number {
    return this.navigator.view.pixelAt(point, this.navigator.size);
  }

  nameAt([x, y]: Vec2): string | undefined {
    return this.#guide?.nameAt(x, y)?.id;
  }

  async thingAt(screen: Vec2): Promise<Tree | string | undefined> {
    const picked = await this.viewer.pick(...screen);
    return picked?.tree ?? picked?.solid?.id;
  }
}
