import GUI, { type Controller } from 'lil-gui';
import { messageOf } from '../src/errors.ts';
import type { SettingInfo } from '../src/types.ts';

export function createPanel(container: HTMLElement): GUI {
  return new GUI({ container });
}

function parse({ kind, value }: SettingInfo): string | number | boolean {
  if (kind === 'switch') return value === 'on';
  return kind === 'number' || kind === 'integer' ? Number(value) : value;
}

function controllerFor(folder: GUI, state: { value: string | number | boolean }, setting: SettingInfo): Controller {
  const { kind, high } = setting;
  // The engine's limits have single precision, and 0.1 would show as 0.10000000149.
  const low = Number(setting.low.toPrecision(6));
  if (kind === 'choice') return folder.add(state, 'value', setting.choices);
  if (kind === 'color') return folder.addColor(state, 'value');
  if (kind === 'switch' || kind === 'text') return folder.add(state, 'value');
  // Limits are generous, and a slider over all of one would leave no room for the usual values.
  const usual = Math.abs(Number(setting.value));
  const top = low >= 0 && usual > 0 && high > 16 * usual ? 8 * usual : high;
  const step = kind === 'integer' ? 1 : 10 ** Math.floor(Math.log10((top - low) / 200));
  return folder.add(state, 'value', low, top, step);
}

/** A control for one setting. Returns a function that shows a value which was set elsewhere. */
export function addSetting(
  folder: GUI,
  setting: SettingInfo,
  set: (value: string) => void,
  label = setting.key,
): (value: string) => void {
  const state = { value: parse(setting) };
  const controller = controllerFor(folder, state, setting).name(label.replace(/[_.]/g, ' '));
  controller.domElement.title = setting.help;
  const apply = () => {
    const input = controller.domElement.querySelector('input');
    try {
      set(state.value === true ? 'on' : state.value === false ? 'off' : String(state.value));
    } catch (error) {
      input?.setCustomValidity(messageOf(error));
      input?.reportValidity();
    }
  };
  if (setting.kind === 'text') controller.onFinishChange(apply);
  else controller.onChange(apply);
  return (value) => {
    state.value = parse({ ...setting, value });
    if (!controller.domElement.contains(document.activeElement)) controller.updateDisplay();
  };
}
