import { parse } from 'smol-toml';

import { RULES } from '../generated/keys.ts';
import type { OrbKeys } from '../orbs/orbs.ts';
import type { SkyKeys } from '../sky.ts';
import type { WaterKeys } from '../water/water.ts';
import { conform } from './rules.ts';

const VERSION = 1;
/** Liquids that no object here draws. Meshes, the camera and the like are the host's to give. */
const UNPORTED_TABLES = ['river', 'mask', 'liquid', 'bar'];

/** What a scene file has for each of this package's objects. */
export interface SceneFile {
  water: WaterKeys[];
  orbs: OrbKeys[];
  sky: SkyKeys;
  /** The paths of keys that only Meniscus itself has, such as `water.0.underwater`. */
  leftOut: string[];
}

/** Reads the text of a Meniscus scene file. An error starts with `name`. */
export function readScene(text: string, name = 'the scene'): SceneFile {
  try {
    const written = Object.entries(parse(text.replace(/^\uFEFF/, '')));
    return sceneOf(Object.fromEntries(written.map(([key, value]) => [key.toLowerCase(), value])));
  } catch (cause) {
    throw new Error(`${name}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

function sceneOf(file: Record<string, unknown>): SceneFile {
  if ((file.version ?? VERSION) !== VERSION) {
    throw new Error(`version: this release reads version ${VERSION}. Update meniscus-three`);
  }
  const leftOut = UNPORTED_TABLES.filter((key) => key in file);
  const leaveOut = (path: string): void => void leftOut.push(path);
  const table = <T>(key: keyof typeof RULES): T => conform(RULES[key], file[key] ?? {}, key, leaveOut);
  const tables = <T>(key: keyof typeof RULES): T[] => {
    if (!Array.isArray(file[key] ?? [])) throw new Error(`${key}: expected tables, each under [[double brackets]]`);
    return conform({ is: 'list', item: RULES[key] }, file[key] ?? [], key, leaveOut);
  };
  const wind = table<WaterKeys['wind']>('wind');
  return {
    water: tables<WaterKeys>('water').map((water) => Object.assign(water, { wind })),
    orbs: tables('orbs'),
    sky: { ...table<SkyKeys>('sky'), sun: table('sun') },
    leftOut,
  };
}
