import { formOf, parseValue, printValue } from '../recipe/keys.ts';
import type { Value } from '../recipe/toml_text.ts';
import { select, textField } from './controls.ts';

/** For one key of world.toml. Left empty, it is the builder's to choose. */
export function keyField(key: string, value: Value | undefined, set: (value: Value | undefined) => unknown) {
  const form = formOf(key);
  if (!form.choices) {
    const placeholder = form.example ? `Automatic, or such as ${form.example}` : 'Automatic';
    return textField(form.label, printValue(value), (text) => set(parseValue(text, form)), { placeholder });
  }
  const nameOf = (choice: string | boolean) => (typeof choice === 'string' ? choice : choice ? 'Yes' : 'No');
  const choices = form.choices.map((choice) => [choice, nameOf(choice)] as const);
  return select<Value | undefined>(form.label, [[undefined, 'Automatic'], ...choices], value, set);
}
