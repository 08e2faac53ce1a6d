/**
 * Lets one tab at a time change a project. Gives the function that releases it, or undefined if another tab has it.
 * With `takeOver` it always succeeds, and that tab's `lost` is called.
 */
export function lockProject(id: string, takeOver: boolean, lost: () => void): Promise<(() => void) | undefined> {
  return new Promise((answer) => {
    const hold = (lock: Lock | null) => (lock ? new Promise<void>((release) => answer(release)) : answer(undefined));
    navigator.locks
      .request(`farfield-studio.${id}`, takeOver ? { steal: true } : { ifAvailable: true }, hold)
      .catch(lost);
  });
}
