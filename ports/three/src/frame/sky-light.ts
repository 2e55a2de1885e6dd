// The sky's members of the `Light` block.

import { RULES, type SkySettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import { conform } from '../keys/rules.ts';
import { toLinear, wrap } from '../maths.ts';

/** Tiles of the cloud texture that pass in a second. */
const CLOUD_DRIFT = [0.0006, 0.0002];

export function lightOfSky(sky = conform<SkySettings>(RULES.sky, {}, 'sky'), time = 0): Values {
  return {
    zenith: toLinear(sky.color ?? sky.zenith),
    horizon: toLinear(sky.color ?? sky.horizon),
    plain_sky: sky.color !== undefined,
    clouds: sky.clouds,
    cloud_offset: CLOUD_DRIFT.map((drift) => wrap(drift * time, 1)),
    haze: 1 / sky.visibility,
  };
}
