// Conveniences that last between visits where the browser allows it, and otherwise for this one.
const inMemory = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return inMemory.get(name) ?? localStorage.getItem(`farfield-studio.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function retain(name: string, value: string): void {
  try {
    localStorage.setItem(`farfield-studio.${name}`, value);
  } catch {
    inMemory.set(name, value);
  }
}
