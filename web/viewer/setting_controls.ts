import GUI, { type Controller } from 'lil-gui';
import { messageOf } from '../src/errors.ts';
import type { SettingInfo } from '../src/types.ts';

export function createPanel(container: HTMLElement): GUI {
  return new GUI({ container });
}

function parse({ kind, value }: SettingInfo): string | number | boolean {
  if (kind === 'switch') return value === 'on';
  return kind === 'number' || kind === 'integer' ? Number(Number(value).toPrecision(6)) : value;
}

/** The part of a number's range that its slider covers at first. */
export type Span = readonly [low: number, high: number];

interface State {
  value: string | number | boolean;
}

/** Limits are generous, and a slider over all of one would leave no room for the usual values. */
function usualSpan({ low, high, value }: SettingInfo): Span {
  const usual = Math.abs(Number(value));
  return [low, low >= 0 && usual > 0 && high > 16 * usual ? 8 * usual : high];
}

/** The slider grows to hold any valid number that is typed. */
function addNumber(folder: GUI, state: State, setting: SettingInfo, span = usualSpan(setting)): Controller {
  const step = setting.kind === 'integer' ? 1 : Math.min(10 ** Math.floor(Math.log10((span[1] - span[0]) / 200)), 0.1);
  // The engine's limits have single precision, and 0.1 would show as 0.10000000149.
  const valid = (value: number) => Number(Math.min(Math.max(value, setting.low), setting.high).toPrecision(6));
  let [low, high] = [valid(Math.floor(span[0])), valid(span[1])];
  const controller = folder.add(state, 'value', low, high, step);
  const include = (value: number) => {
    if (value < low) controller.min((low = valid(Math.floor(value))));
    if (value > high) controller.max((high = valid(Math.ceil(value))));
  };
  const typed = ({ target }: Event) => {
    if (target instanceof HTMLInputElement) include(parseFloat(target.value));
  };
  controller.domElement.addEventListener('input', typed, { capture: true });
  return controller;
}

function controllerFor(folder: GUI, state: State, setting: SettingInfo, span?: Span): Controller {
  const { kind } = setting;
  if (kind === 'choice') return folder.add(state, 'value', setting.choices);
  if (kind === 'color') return folder.addColor(state, 'value');
  if (kind === 'switch' || kind === 'text') return folder.add(state, 'value');
  return addNumber(folder, state, setting, span);
}

export interface SettingControl {
  controller: Controller;
  /** Shows a value that was set elsewhere. */
  show(value: string): void;
}

export function addSetting(
  folder: GUI,
  setting: SettingInfo,
  set: (value: string) => void,
  { label = setting.key, span }: { label?: string; span?: Span } = {},
): SettingControl {
  const state = { value: parse(setting) };
  const controller = controllerFor(folder, state, setting, span).name(label.replace(/[_.]/g, ' '));
  controller.domElement.title = setting.help;
  const apply = () => {
    const input = controller.domElement.querySelector('input');
    input?.setCustomValidity('');
    try {
      set(state.value === true ? 'on' : state.value === false ? 'off' : String(state.value));
    } catch (error) {
      input?.setCustomValidity(messageOf(error));
      input?.reportValidity();
    }
  };
  if (setting.kind === 'text') controller.onFinishChange(apply);
  else controller.onChange(apply);
  const show = (value: string) => {
    const edited = controller.domElement.querySelector('input[type=text]:focus');
    if (edited && (setting.kind === 'text' || setting.kind === 'color')) return;
    state.value = parse({ ...setting, value });
    controller.updateDisplay();
  };
  return { controller, show };
}
