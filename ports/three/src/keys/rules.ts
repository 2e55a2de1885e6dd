// Checks keys against the rules that Meniscus has for them, and fills in their defaults.

import { triple } from '../maths.ts';

/** An sRGB colour, each channel from 0 to 1. */
export type Rgb = [number, number, number] & { readonly isColor?: true };

/** Settings as they may be written: any key may be left out, and a colour may be `'#rrggbb'`. */
export type Keys<Settings> = Settings extends unknown[]
  ? 'isColor' extends keyof Settings
    ? Rgb | string
    : { [Index in keyof Settings]: Keys<Settings[Index]> }
  : Settings extends object
    ? { [Key in keyof Settings]?: Keys<Settings[Key]> }
    : Settings;

export type Rule = { default?: unknown } & (
  | { is: 'switch' | 'color' | 'text' | 'unported' }
  | { is: 'number' | 'whole'; from: number; to: number }
  | { is: 'choice'; words: string[] }
  | { is: 'list'; item: Rule; length?: number }
  | { is: 'table'; keys: Record<string, Rule> }
);

type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `changes` laid over `keys`, table by table. A key that is given as `undefined` goes back to its default. */
export function merged<T extends object>(keys: T, changes: T): T {
  const whole: Table = { ...(keys as Table) };
  for (const [key, value] of Object.entries(changes)) {
    whole[key] = isTable(value) && isTable(whole[key]) ? merged(whole[key], value) : value;
  }
  return whole as T;
}

function describe(rule: Rule): string {
  switch (rule.is) {
    case 'switch':
      return 'true or false';
    case 'number':
    case 'whole':
      return `a ${rule.is === 'whole' ? 'whole ' : ''}number from ${rule.from} to ${rule.to}`;
    case 'color':
      return 'a colour, as [r, g, b] from 0 to 1 or "#rrggbb"';
    case 'choice':
      return `one of ${rule.words.join(', ')}`;
    case 'list':
      return `a list of ${rule.length ?? 'any number of'} items, each ${describe(rule.item)}`;
    default:
      return `a ${rule.is}`;
  }
}

function colorOf(value: unknown): Rgb | undefined {
  const digits = typeof value === 'string' ? /^#([\da-f]{6})$/i.exec(value.trim())?.[1] : undefined;
  if (digits) return triple((channel) => Number.parseInt(digits.slice(2 * channel, 2 * channel + 2), 16) / 255);
  const isChannel = (item: unknown): boolean => typeof item === 'number' && item >= 0 && item <= 1;
  return Array.isArray(value) && value.length === 3 && value.every(isChannel) ? triple((c) => value[c]) : undefined;
}

function conformTable(rules: Record<string, Rule>, table: Table, path: string, leaveOut: (path: string) => void): Table {
  const whole: Table = {};
  for (const [written, value] of Object.entries(table)) {
    const key = written.toLowerCase(), place = `${path}.${written}`;
    if (!Object.hasOwn(rules, key)) throw new Error(`${place}: unknown key. Use one of ${Object.keys(rules).join(', ')}`);
    if (key in whole) throw new Error(`${place}: it is given twice. Remove one`);
    if (rules[key].is === 'unported') leaveOut(place);
    else if (value !== undefined) whole[key] = conform(rules[key], value, place, leaveOut);
  }
  for (const [key, rule] of Object.entries(rules)) {
    if (!(key in whole) && (rule.default ?? null) !== null) whole[key] = conform(rule, rule.default, `${path}.${key}`);
  }
  return whole;
}

function refuse(path: string): never {
  throw new Error(`${path}: only Meniscus itself has this. Remove it`);
}

/** A value in its whole and plain form. `leaveOut` is told of each key that the port lacks. */
export function conform<T>(rule: Rule, value: unknown, path: string, leaveOut: (path: string) => void = refuse): T {
  const found = ((): unknown => {
    switch (rule.is) {
      case 'switch':
        return typeof value === 'boolean' ? value : undefined;
      case 'number':
      case 'whole': {
        const fits = typeof value === 'number' && value >= rule.from && value <= rule.to;
        return fits && (rule.is === 'number' || Number.isInteger(value)) ? value : undefined;
      }
      case 'color':
        return colorOf(value);
      case 'choice':
        return rule.words.find((word) => typeof value === 'string' && word === value.trim().toLowerCase());
      case 'list':
        if (!Array.isArray(value) || value.length !== (rule.length ?? value.length)) return undefined;
        return value.map((item, index) => conform(rule.item, item, `${path}.${index}`, leaveOut));
      case 'table':
        return isTable(value) ? conformTable(rule.keys, value, path, leaveOut) : undefined;
      default:
        return typeof value === 'string' ? value : undefined;
    }
  })();
  if (found !== undefined) return found as T;
  const given = typeof value === 'number' ? String(value) : JSON.stringify(value)?.slice(0, 60);
  throw new Error(`${path}: expected ${describe(rule)}, not ${given}`);
}
