import type WaSlider from '@awesome.me/webawesome/dist/components/slider/slider.js';
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { createElement, type IconNode } from 'lucide';
import { clamp } from '../editor/vectors.ts';
import { type Range, roughly } from '../tools/fields.ts';
import { attempt } from './dialogs.ts';

export const icon = (node: IconNode, slot?: string) =>
  guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true', ...(slot && { slot }) }));

export const keys = (combination: string) => combination.split('+').map((key) => html`<kbd>${key}</kbd>`);

/** It adds itself to `aria-labelledby`, so a native button must name itself there. */
export function tooltip(id: string, text: string, key?: string, placement = 'bottom', trigger = 'hover') {
  return html`<wa-tooltip for=${id} placement=${placement} trigger=${trigger} without-arrow
    >${text} ${key ? keys(key) : nothing}</wa-tooltip
  >`;
}

export const typed = (event: Event) => (event.currentTarget as HTMLInputElement).value;

export interface ButtonOptions {
  icon?: IconNode;
  main?: boolean;
  disabled?: boolean;
  slot?: string;
  id?: string;
}

export function button(label: string, act: () => unknown, options: ButtonOptions = {}) {
  return html`<wa-button
    size="s"
    id=${options.id ?? nothing}
    slot=${options.slot ?? nothing}
    variant=${options.main ? 'brand' : 'neutral'}
    appearance=${options.main ? 'accent' : 'filled'}
    ?disabled=${options.disabled}
    @click=${() => attempt(act)}
    >${options.icon ? icon(options.icon, 'start') : nothing}${label}</wa-button
  >`;
}

/** With an `id` it has a tooltip that names its key. */
export function iconButton(
  label: string,
  node: IconNode,
  act: () => unknown,
  options: { id?: string; key?: string; tip?: string; disabled?: boolean } = {},
) {
  const { id, key, tip = label, disabled } = options;
  return html`<wa-button
      size="s"
      appearance="plain"
      id=${id ?? nothing}
      title=${id ? nothing : label}
      ?disabled=${disabled}
      @click=${() => attempt(act)}
      >${icon(node)}<span class="unseen">${label}</span></wa-button
    >${id ? tooltip(id, tip, key) : nothing}`;
}

export function segments<T>(
  label: string,
  choices: readonly (readonly [T, string])[],
  chosen: T,
  choose: (value: T) => unknown,
) {
  const segment = ([value, text]: readonly [T, string]) =>
    html`<button aria-pressed=${value === chosen} @click=${() => attempt(() => choose(value))}>${text}</button>`;
  return html`<div class="segments" role="group" aria-label=${label}>${choices.map(segment)}</div>`;
}

/** Options go by their position, since a user's names may hold anything. */
export function select<T>(
  label: string,
  choices: readonly (readonly [T, string])[],
  chosen: T,
  choose: (value: T) => unknown,
) {
  const change = (event: Event) => {
    const choice = choices[Number(typed(event))];
    if (choice) attempt(() => choose(choice[0]));
  };
  return html`<wa-select
    size="s"
    label=${label}
    .value=${live(String(choices.findIndex(([value]) => value === chosen)))}
    @change=${change}
  >
    ${choices.map(([, text], index) => html`<wa-option value=${index}>${text}</wa-option>`)}
  </wa-select>`;
}

/** What is being typed stays, however often the page is drawn. After it is entered, the field shows `value` again. */
export function textField(
  label: string,
  value: string,
  enter: (text: string) => unknown,
  options: { placeholder?: string; unit?: string; class?: string } = {},
) {
  const change = (event: Event) => {
    const field = event.currentTarget as HTMLInputElement;
    attempt(async () => {
      try {
        await enter(field.value);
      } finally {
        setTimeout(() => (field.value = field.dataset.value ?? ''), 20);
      }
    });
  };
  return html`<wa-input
    size="s"
    class=${options.class ?? nothing}
    label=${label}
    placeholder=${options.placeholder ?? ''}
    data-value=${value}
    .value=${value}
    autocomplete="off"
    @change=${change}
    >${options.unit ? html`<span slot="end" class="dim">${options.unit}</span>` : nothing}</wa-input
  >`;
}

/** Accepts a decimal comma. */
export function numberOf(text: string): number {
  const value = Number(text.replace(',', '.'));
  if (text.trim() === '' || !Number.isFinite(value)) throw new Error(`"${text}" is not a number.`);
  return value;
}

const logSteps = 100;
const sliderOf = (event: Event) => event.currentTarget as WaSlider;

/** With a field for the exact value. `final` is false while the thumb is dragged. */
export function slider(label: string, value: number, range: Range, set: (value: number, final: boolean) => unknown) {
  const { min, max, log, unit, step = 1 } = range;
  const scale = unit === 'share' ? 100 : 1;
  const position = log ? Math.round((logSteps * Math.log(value / min)) / Math.log(max / min)) : value;
  const valueAt = (at: number) => (log ? roughly(min * (max / min) ** (at / logSteps)) : Number(at.toFixed(4)));
  const print = (value: number) => String(Number((value * scale).toPrecision(4)));
  const slide = (final: boolean) => (event: Event) => attempt(() => set(valueAt(sliderOf(event).value), final));
  const enter = (text: string) => set(clamp(numberOf(text) / scale, min, max), true);
  return html`<div class="slider">
    <wa-slider
      size="s"
      label=${label}
      .min=${log ? 0 : min}
      .max=${log ? logSteps : max}
      .step=${log ? 1 : step}
      .value=${position}
      .valueFormatter=${(at: number) => print(valueAt(at))}
      @input=${slide(false)}
      @change=${slide(true)}
    ></wa-slider>
    ${textField(label, print(value), enter, { unit: unit === 'share' ? '%' : unit, class: 'exact' })}
  </div>`;
}

type Span = readonly [number, number];

export function spanSlider(
  label: string,
  [low, high]: Span,
  { min, max, unit }: Range,
  set: (span: Span, final: boolean) => unknown,
) {
  const slide = (final: boolean) => (event: Event) =>
    attempt(() => set([sliderOf(event).minValue, sliderOf(event).maxValue], final));
  const [from, to] = [clamp(Math.round(low), min, max), clamp(Math.round(high), min, max)];
  return html`<div class="slider">
    <wa-slider
      range
      size="s"
      label=${label}
      .min=${min}
      .max=${max}
      .minValue=${from}
      .maxValue=${to}
      @input=${slide(false)}
      @change=${slide(true)}
    ></wa-slider>
    <span class="exact reading">${from} to ${to}${unit === 'm' ? ' m' : unit}</span>
  </div>`;
}
