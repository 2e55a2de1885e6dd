export type { Keys, Rgb } from './keys/rules.ts';
export { readScene, type SceneFile } from './keys/scene-file.ts';
export { Orbs, type OrbKeys } from './orbs/orbs.ts';
export type { Particles } from './orbs/snapshot.ts';
export { Sky, type SkyKeys } from './sky.ts';
export { useToneCurve } from './tone-curve.ts';
export { Water, type SurfacePoint, type WaterKeys } from './water/water.ts';
