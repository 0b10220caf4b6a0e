// @ts-nocheck
// swarm's assertions are written once, in Python. These are the few parts of Python that they rely on.
const isDict = (value) => value?.constructor === Object;

export const list = (items: any = []): any[] => (isDict(items) ? Object.keys(items) : [...items]);
export const set = (items: any = []): any => new Set(list(items));
export const len = (items: any): number => list(items).length;
export const bool = (value: any): boolean => (Array.isArray(value) || value instanceof Set || isDict(value) ? len(value) > 0 : Boolean(value));
export const str = (value: any): string => (value === true ? 'True' : value === false ? 'False' : value == null ? 'None' : Array.isArray(value) ? value.map(str).join(', ') : String(value));
export const int = (value: any): number => Math.trunc(Number(value));
export const float = Number;
export const { abs, round } = Math;
export const sum = (items: any): number => list(items).reduce((total, each) => total + Number(each), 0);
export const map = (change: any, items: any): any[] => list(items).map((each) => change(each));
export const range = (count: number): number[] => [...Array(count).keys()];
export const enumerate = (items: any, from = 0): any[] => list(items).map((each, at) => [from + at, each]);
export const pairwise = (items: any): any[] => ((all) => zip(all, all.slice(1)))(list(items));
export const at = (items: any, place: any): any => (isDict(items) ? items[place] : items.at(Number(place)));
export const has = (items: any, wanted: any): boolean => (typeof items === 'string' ? items.includes(wanted) : list(items).some((each) => equal(each, wanted)));
export const plus = (a: any, b: any): any => (Array.isArray(a) ? [...a, ...b] : a + b);
export const minus = (a: any, b: any): any => (a instanceof Set ? set(list(a).filter((each) => !b.has(each))) : a - b);
export const both = (a: any, b: any): any => set(list(a).filter((each) => b.has(each)));
export const either = (a: any, b: any): any => (isDict(a) ? { ...a, ...b } : set([...a, ...b]));
export const times = (a: any, b: any): any => (typeof a === 'string' ? a.repeat(b) : Array.isArray(a) ? range(Number(b)).flatMap(() => a) : a * b);
export const max = (...given: any[]): any => extreme(1, given);
export const min = (...given: any[]): any => extreme(-1, given);

export function any(items: any): boolean {
  for (const each of items) if (bool(each)) return true;
  return false;
}

export function all(items: any): boolean {
  for (const each of items) if (!bool(each)) return false;
  return true;
}

export function next(items: any, otherwise?: any): any {
  for (const each of items) return each;
  return otherwise;
}

export function zip(...given: any[]): any[] {
  const lists = (isDict(given.at(-1)) && 'strict' in given.at(-1) ? given.slice(0, -1) : given).map((each) => list(each));
  return range(lists.length && Math.min(...lists.map((each) => each.length))).map((place) => lists.map((each) => each[place]));
}

export function slice(items: any, from: any, to: any, step: any): any {
  return step === -1 ? list(items).reverse() : items.slice(from ?? 0, to ?? undefined);
}

// Below 0 if `a` comes first. Of two sets, the one that the other holds comes first, and otherwise neither does.
export function compare(a: any, b: any): number {
  if (a instanceof Set) return bool(minus(a, b)) ? (bool(minus(b, a)) ? NaN : 1) : a.size - b.size;
  if (Buffer.isBuffer(a)) return a.compare(b);
  if (Array.isArray(a) && Array.isArray(b)) return zip(a, b).map(([x, y]) => compare(x, y)).find((order) => order !== 0) ?? a.length - b.length;
  if (isDict(a) && isDict(b)) return compare(Object.entries(a).sort(), Object.entries(b).sort());
  return a === b ? 0 : a < b ? -1 : a > b ? 1 : NaN;
}

export const equal = (a: any, b: any): boolean => compare(a, b) === 0;

function extreme(sign, given) {
  const key = isDict(given.at(-1)) ? given.pop().key : (each) => each;
  return list(given.length > 1 ? given : given[0]).reduce((best, each) => (sign * compare(key(each), key(best)) > 0 ? each : best));
}

export async function gathered(generator: any): Promise<any[]> {
  const items = [];
  for await (const each of generator()) items.push(each);
  return items;
}

export const append = (items: any, item: any) => void items.push(item);
export const add = (items: any, item: any) => void items.add(item);
export const discard = (items: any, item: any) => void items.delete(item);
export const clear = (items: any) => void items.splice(0);
export const get = (dict: any, key: string, otherwise: any = null): any => dict[key] ?? otherwise;
export const update = (dict: any, more: any) => void Object.assign(dict, more);

export const lower = (text: string): string => text.toLowerCase();
export const casefold = (text: string): string => text.toUpperCase().toLowerCase().replaceAll('ς', 'σ');
export const strip = (text: string): string => text.trim();
export const join = (glue: string, texts: any): string => list(texts).join(glue);
export const split = (text: string, glue?: string): string[] => (glue ? text.split(glue) : text.split(/\s+/).filter(Boolean));
export const splitlines = (text: string): string[] => text.split(/\r?\n/);
export const replace = (text: string, old: string, fresh: string): string => text.split(old).join(fresh);
export const count = (text: string, part: string): number => text.split(part).length - 1;
export const startswith = (text: string, starts: any): boolean => [starts].flat().some((each) => text.startsWith(each));
export const endswith = (text: string, ends: any): boolean => [ends].flat().some((each) => text.endsWith(each));
export const isascii = (text: string): boolean => /^[\0-\x7f]*$/.test(text);
export const zfill = (text: string, width: number): string => text.padStart(width, '0');
export const maketrans = (from: string, to: string): any => Object.fromEntries(zip(from, to));
export const translate = (text: string, table: any): string => list(text).map((each) => table[each] ?? each).join('');
export const encode = (text: string): any => Buffer.from(text);
export const decode = (bytes: any, _options?: any): string => bytes.toString();
export const start = (match: any): number => match.index;

export function partition(text: string, glue: string): string[] {
  const place = text.indexOf(glue);
  return place < 0 ? [text, '', ''] : [text.slice(0, place), glue, text.slice(place + glue.length)];
}

export const base64 = { b64encode: (bytes: any): any => Buffer.from(bytes.toString('base64')) };
export const random = { choices: (items: any, { k }: any): any[] => range(k).map(() => items[Math.floor(Math.random() * items.length)]) };
export const unicodedata = { normalize: (form: string, text: string): string => text.normalize(form) };
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\xa0' };
export const html = {
  unescape: (text: string): string =>
    text.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, code, name) => (code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole))),
};

// In Python, \w, \d and \b know every script.
const WORD = '[\\p{L}\\p{N}_]';
const ESCAPES = {
  w: WORD, W: '[^\\p{L}\\p{N}_]', d: '\\p{Nd}', D: '\\P{Nd}', A: '^', Z: '$',
  b: `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
};
const literal = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
const escaped = (character) => ESCAPES[character] ?? (/[a-z\d]/i.test(character) ? `\\${character}` : literal(character));

function compiled(pattern, flags = '') {
  const [, inline = '', rest] = pattern.match(/^(?:\(\?([is]+)\))?(.*)$/s);
  const inClass = (members) => members.replace(/\\(.)|(^-|-$|[^\w-])/gsu, (_, letter, sign) => (letter ? escaped(letter) : literal(sign)));
  const source = rest.replace(/\\(.)|\[(\^?)((?:\\.|[^\]\\])+)\]/gsu, (_, letter, not, members) => (letter ? escaped(letter) : `[${not}${inClass(members)}]`));
  return new RegExp(source, list(set(`v${inline}${flags}`)).join(''));
}

export const re = {
  I: 'i',
  IGNORECASE: 'i',
  escape: (text: string): string => text.replace(/[^\p{L}\p{N}_]/gu, '\\$&'),
  search: (pattern: string, text: string, flags?: string): any => text.match(compiled(pattern, flags)),
  match: (pattern: string, text: string, flags = ''): any => compiled(pattern, `${flags}y`).exec(text),
  fullmatch: (pattern: string, text: string, flags?: string): any => re.match(`(?:${pattern})$`, text, flags),
  split: (pattern: string, text: string): string[] => text.split(compiled(pattern)),
  sub: (pattern: string, fresh: any, text: string): string => text.replace(compiled(pattern, 'g'), (...match) => (typeof fresh === 'string' ? fresh : fresh(match))),
  findall: (pattern: string, text: string, flags = ''): any[] =>
    [...text.matchAll(compiled(pattern, `${flags}g`))].map(([whole, ...groups]) => (groups.length > 1 ? groups.map((each) => each ?? '') : groups.length ? (groups[0] ?? '') : whole)),
};

export function environ(name: string): string {
  if (!process.env[name]) throw new Error(`Set the environment variable ${name}`);
  return process.env[name];
}

// Playwright for Python calls a function that is given as text.
export const script = (text: string): any => (/^\s*(\([^()]*\)|\w+)\s*=>/.test(text) ? new Function('...given', `return (${text})(...given)`) : text);

export async function axe(page: any, options: any): Promise<any> {
  const { AxeBuilder } = await import('@axe-core/playwright');
  return new AxeBuilder({ page }).options(options).analyze();
}
