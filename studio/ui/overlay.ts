// Brush rings, outlines and handles. They follow the ground as it is now, through `groundNow`.
import { nothing, render, svg } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { add, apart, between, clamp, type Vec2 } from '../editor/vectors.ts';
import type { Workbench } from '../editor/workbench.ts';
import { sidesOf } from '../tools/features.ts';
import type { Mark } from '../tools/gesture.ts';

const ringPoints = 64;
/** For a whole line, however long. */
const linePoints = 240;

function placesAlong(mark: Exclude<Mark, { kind: 'handle' | 'ball' }>): Vec2[] {
  if (mark.kind === 'ring') {
    return Array.from({ length: ringPoints + 1 }, (_, index) => {
      const angle = (2 * Math.PI * index) / ringPoints;
      return [mark.at[0] + mark.radius * Math.cos(angle), mark.at[1] + mark.radius * Math.sin(angle)];
    });
  }
  const sides = sidesOf(mark.points, mark.closed === true && mark.points.length > 2);
  return sides.flatMap(([a, b]) => {
    const steps = Math.ceil(clamp(apart(a, b) / 2, 1, Math.min(24, linePoints / sides.length + 1)));
    return Array.from({ length: steps + 1 }, (_, step) => between(a, b, step / steps));
  });
}

export function drawOverlay(overlay: SVGSVGElement, bench: Workbench): void {
  const { navigator, marks } = bench;
  const { view, size } = navigator;
  const screenOf = (place: Vec2) => {
    const height = navigator.heightAt(place);
    return height === undefined ? undefined : view.screenOf([place[0], height, place[1]], size);
  };
  const outlineOf = ({ at, radius }: Extract<Mark, { kind: 'ball' }>) =>
    placesAlong({ kind: 'ring', at: [0, 0], radius }).map(([right, up]) =>
      add(add(at, view.right, right), view.up, up),
    );
  const draw = (mark: Mark) => {
    const classes = classMap({
      [mark.kind]: true,
      faint: mark.faint === true,
      chosen: 'chosen' in mark && mark.chosen === true,
    });
    if (mark.kind === 'handle') {
      const at = screenOf(mark.at);
      return at ? svg`<circle class=${classes} cx=${at[0]} cy=${at[1]}></circle>` : nothing;
    }
    const points =
      mark.kind === 'ball'
        ? outlineOf(mark).map((point) => view.screenOf(point, size))
        : placesAlong(mark).map(screenOf);
    const path = points
      .map((at, index) => (at ? `${points[index - 1] ? 'L' : 'M'}${at[0].toFixed(1)} ${at[1].toFixed(1)}` : ''))
      .join('');
    return svg`<g class=${classes}><path class="halo" d=${path}></path><path d=${path}></path></g>`;
  };
  render(marks.map(draw), overlay);
}
