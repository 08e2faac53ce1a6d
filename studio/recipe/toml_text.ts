// Changes values in TOML text, and leaves its comments and its layout as they are.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';

export type Value = string | number | boolean | readonly Value[] | Table;
export interface Table {
  readonly [key: string]: Value | undefined;
}
export type Path = readonly (string | number)[];

export const isList = (value: Value | undefined): value is readonly Value[] => Array.isArray(value);
export const isTable = (value: Value | undefined): value is Table => typeof value === 'object' && !isList(value);

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.0' });
  } catch (cause) {
    if (!(cause instanceof ParseError)) throw cause;
    // The parser notices that something was left open only at what follows it.
    const leftOpen = /same line|Unterminated/.test(cause.message);
    const line = leftOpen ? text.slice(0, cause.index).trimEnd().split('\n').length : cause.lineNumber;
    throw new Error(`world.toml, line ${line}: ${cause.message}.`, { cause });
  }
}

export const readToml = (text: string) => getStaticTOMLValue(parse(text)) as Table;

const printKey = (key: string | number) => (/^[\w-]+$/.test(String(key)) ? String(key) : JSON.stringify(key));

const printPairs = (table: Table) =>
  Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : `${printKey(key)} = ${print(value)}`));

function print(value: Value): string {
  if (isTable(value)) return `{ ${printPairs(value).join(', ')} }`;
  if (!isList(value)) return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const items = value.map(print);
  return items.length > 1 && value.some(isTable) ? `[\n  ${items.join(',\n  ')},\n]` : `[${items.join(', ')}]`;
}

/** A copy of `within` that has `value` at `path`, or nothing there. */
function withValue(within: Value | undefined, [step, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const table = isTable(within) ? within : {};
    return { ...table, [step]: withValue(table[step], rest, value) };
  }
  const list = isList(within) ? within : [];
  const item = withValue(list[step], rest, value);
  return list.toSpliced(step, 1, ...(item === undefined ? [] : [item]));
}

const startsWith = (path: Path, start: Path) => start.every((step, index) => path[index] === step);
const lineStart = (text: string, at: number) => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
const lineEnd = (text: string, at: number) => text.indexOf('\n', at) + 1;
const splice = (text: string, start: number, end: number, put: string) => text.slice(0, start) + put + text.slice(end);

/** The lines of `key = value`, with the whole path of each. */
function pairsOf({ body: [top] }: AST.TOMLProgram): { path: Path; node: AST.TOMLKeyValue }[] {
  const under = (table: Path, node: AST.TOMLKeyValue) => ({ path: [...table, ...getStaticTOMLValue(node.key)], node });
  return top.body.flatMap((item) =>
    item.type === 'TOMLTable' ? item.body.map((node) => under(item.resolvedKey, node)) : under([], item),
  );
}

const tablesOf = ({ body: [top] }: AST.TOMLProgram) => top.body.filter((item) => item.type === 'TOMLTable');

/** As lines of their own. */
function commentsIn({ comments }: AST.TOMLProgram, start: number, end: number): string {
  return comments.flatMap(({ range: [at], value }) => (at >= start && at < end ? `#${value}\n` : [])).join('');
}

/** The innermost written value on the way to `path`, and what is left of the path. */
function descend(node: AST.TOMLContentNode, path: Path, removing: boolean): [AST.TOMLContentNode, Path] {
  const [step, ...rest] = path;
  if (step === undefined || (removing && rest.length === 0)) return [node, path];
  const child =
    node.type === 'TOMLArray' && typeof step === 'number'
      ? node.elements[step]
      : node.type === 'TOMLInlineTable'
        ? node.body.find(({ key }) => key.keys.length === 1 && getStaticTOMLValue(key)[0] === step)?.value
        : undefined;
  return child ? descend(child, rest, removing) : [node, path];
}

function changeWithin(text: string, ast: AST.TOMLProgram, pair: AST.TOMLKeyValue, path: Path, value?: Value): string {
  const [node, rest] = descend(pair.value, path, value === undefined);
  const changed = withValue(getStaticTOMLValue(node) as Value, rest, value) ?? [];
  const above = lineStart(text, pair.range[0]);
  return splice(splice(text, ...node.range, print(changed)), above, above, commentsIn(ast, ...node.range));
}

function removeLines(text: string, ast: AST.TOMLProgram, path: Path): string {
  const ranges = [
    ...pairsOf(ast).flatMap((pair) => (startsWith(pair.path, path) ? [pair.node.range] : [])),
    ...tablesOf(ast).flatMap((table) => (startsWith(table.resolvedKey, path) ? [table.key.range] : [])),
  ];
  for (const [from, to] of ranges.sort(([a], [b]) => b - a)) {
    const [start, end] = [lineStart(text, from), lineEnd(text, to)];
    text = splice(text, start, end, commentsIn(ast, start, end));
  }
  return text.replace(/\n+$/, '\n');
}

/** After the top level's last key, or else after the comments that open the file. */
function endOfTopLevel(text: string, { body: [top] }: AST.TOMLProgram): number {
  const last = top.body.findLast((item) => item.type === 'TOMLKeyValue');
  return last ? lineEnd(text, last.range[1]) : (/^\uFEFF?((#.*\n)+\n)?/.exec(text)?.[0].length ?? 0);
}

function insert(text: string, ast: AST.TOMLProgram, path: Path, value: Value): string {
  const table = tablesOf(ast)
    .filter(({ resolvedKey }) => startsWith(path, resolvedKey))
    .sort((a, b) => a.resolvedKey.length - b.resolvedKey.length)
    .at(-1);
  const line = (keys: Path) => `${keys.map(printKey).join('.')} = ${print(value)}\n`;
  if (table) {
    const at = lineEnd(text, (table.body.at(-1) ?? table.key).range[1]);
    return splice(text, at, at, line(path.slice(table.resolvedKey.length)));
  }
  const [name = '', second] = path;
  const dotted = pairsOf(ast).some((pair) => pair.node.parent.type !== 'TOMLTable' && pair.path[0] === name);
  const content = withValue(undefined, path.slice(typeof second === 'number' ? 2 : 1), value);
  if (isTable(content) && !dotted) {
    const header = typeof second === 'number' ? `[[${printKey(name)}]]` : `[${printKey(name)}]`;
    return `${text.trimEnd()}\n\n${[header, ...printPairs(content)].join('\n')}\n`.replace(/^\n+/, '');
  }
  const at = endOfTopLevel(text, ast);
  return splice(text, at, at, line(path) + (text[at] === '[' ? '\n' : ''));
}

function change(text: string, path: Path, value: Value | undefined): string {
  const ast = parse(text);
  const pair = pairsOf(ast).find((pair) => startsWith(path, pair.path));
  if (pair && (value !== undefined || path.length > pair.path.length))
    return changeWithin(text, ast, pair.node, path.slice(pair.path.length), value);
  const cleared = removeLines(text, ast, path);
  return value === undefined ? cleared : insert(cleared, parse(cleared), path, value);
}

export function valueAt(within: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, step) => {
    if (typeof step === 'number') return isList(value) ? value[step] : undefined;
    return isTable(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, within);
}

/** Sets the value at `path`, or removes it. The index after a list's last adds to the list. */
export function patchToml(text: string, path: Path, value: Value | undefined): string {
  if (JSON.stringify(valueAt(readToml(text), path)) === JSON.stringify(value)) return text;
  const changed = change(text.replaceAll('\r\n', '\n').replace(/(?<!\n)$/, '\n'), path, value);
  parse(changed);
  return text.includes('\r\n') ? changed.replaceAll('\n', '\r\n') : changed;
}

/** Turns the one `[name]` into `[[name]]`, so that others may follow it. */
export function asListOfTables(text: string, name: string): string {
  const table = tablesOf(parse(text)).find(({ resolvedKey }) => resolvedKey.length === 1 && resolvedKey[0] === name);
  if (table) return splice(text, ...table.key.range, `[${printKey(name)}]`);
  const value = readToml(text)[name];
  return value === undefined || isList(value) ? text : patchToml(text, [name], [value]);
}

export const commentsOf = (text: string) => parse(text).comments.map(({ value }) => value.trim());
