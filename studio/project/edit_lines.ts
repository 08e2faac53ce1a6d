// Between a project's file of edits and `viewer.edits`, which has one entry for each line but the header.
import type { Edit } from 'farfield';
import { linesFormat } from './formats.ts';
import { projectPath } from './paths.ts';
import type { Project } from './project.ts';

function objectIn(line: string | undefined): Record<string, unknown> {
  try {
    return { ...(JSON.parse(line ?? '') as object) };
  } catch {
    // The engine says what is wrong with it.
    return {};
  }
}

/** Gives `replay` the project's edits, with each stamp's picture taken from the project and from nowhere else. */
export async function withEditsOf<T>(project: Project, replay: (text: string) => Promise<T>): Promise<T> {
  const addresses: string[] = [];
  const lines = [...project.editLines];
  try {
    for (const [index, line] of lines.entries()) {
      const edit = line.includes('"image"') ? objectIn(line) : {};
      if (typeof edit.image !== 'string') continue;
      const picture = await project.read(projectPath(project.editsPath.replace(/[^/]*$/, '') + edit.image));
      if (picture.size === 0)
        throw new Error(`${project.editsPath} names the picture ${edit.image}, which the project lacks.`);
      addresses.push(URL.createObjectURL(picture));
      lines[index] = line.slice(0, line.indexOf('{')) + JSON.stringify({ ...edit, image: addresses.at(-1) });
    }
    return await replay(linesFormat.print(lines));
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
  }
}

/**
 * New edits are in this world's metres, so the file must have this world's header before it takes one. Where the
 * engine has moved an earlier edit to keep its place on Earth, its line is rewritten. Undefined if all can stay.
 */
export function underHeader(header: string, lines: readonly string[], edits: readonly Edit[]): string[] | undefined {
  if (!objectIn(header).origin || lines[0]?.trim() === header) return undefined;
  const placesOf = ({ path, polygon, at }: Record<string, unknown>) => JSON.stringify([path, polygon, at]);
  const own = lines.slice(lines.length - edits.length);
  if (own.length === lines.length) return [header, ...own];
  return [
    header,
    ...edits.map((edit, index) =>
      placesOf({ ...edit }) === placesOf(objectIn(own[index])) ? (own[index] ?? '') : JSON.stringify(edit),
    ),
  ];
}
