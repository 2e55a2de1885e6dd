// What a frame asks of each liquid, and what it finds in the scene.

import type { Box3, Camera, Light, Object3D } from 'three/webgpu';

import type { Values } from '../gpu/gpu.ts';
import type { Passes, Target } from '../gpu/passes.ts';
import type { Triple } from '../maths.ts';
import type { View } from './view.ts';

export interface Backdrop {
  is: 'sky';
  /** Its members of the `Light` block. */
  light: Values;
}

export interface Surface {
  is: 'water';
  level: number;
  /** The farthest that a crest rises. */
  swing: number;
  /** The mirror's size over the picture's, or 0 for none. */
  mirrorScale: number;
  /** Makes any maps, and returns what draws it. */
  prepare(passes: Passes): (passes: Passes, target: Target, view: View) => void;
}

export interface Traced {
  is: 'orbs';
  prepare(passes: Passes): Field;
}

/** Orbs that are ready for rays. */
export interface Field {
  bounds: Box3;
  /** Finds the surface in each pixel of a view. */
  trace(passes: Passes, view: View): Values;
  /** Gives the layer that `port/composite.frag` reads. */
  shade(passes: Passes, view: View, hits: Values, antialias: boolean): Values;
  /** What `frame/transmittance.comp` reads of it, if it casts a shadow. */
  sunlight?: (passes: Passes, sun: View) => Values & { transmission: Triple };
}

export type Actor = Backdrop | Surface | Traced;

export interface Stage {
  sky?: Backdrop;
  waters: Surface[];
  groups: Traced[];
  lights: Light[];
}

/** All that a camera sees of a scene. */
export function stageOf(scene: Object3D, camera: Camera): Stage {
  const stage: Stage = { waters: [], groups: [], lights: [] };
  scene.traverseVisible((object: Object3D & { isLight?: boolean; actor?: unknown }) => {
    if (!object.layers.test(camera.layers)) return;
    if (object.isLight) stage.lights.push(object as Light);
    const actor: Actor | undefined = 'isLiquid' in object ? (object.actor as () => Actor | undefined)() : undefined;
    if (actor?.is === 'sky') stage.sky = actor;
    if (actor?.is === 'water') stage.waters.push(actor);
    if (actor?.is === 'orbs') stage.groups.push(actor);
  });
  return stage;
}
