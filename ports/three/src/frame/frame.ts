// The order in which a render's liquids are drawn, between its opaque objects and its transparent ones.

import { type Camera, type Scene, Vector3, type WebGPURenderer } from 'three/webgpu';

import { Gpu, type Values } from '../gpu/gpu.ts';
import { Passes, type Target } from '../gpu/passes.ts';
import { hasToneCurve } from '../tone-curve.ts';
import { captured } from './capture.ts';
import { Host } from './host.ts';
import { directionTo, lightOf, sunOf } from './light.ts';
import { Mirror } from './mirror.ts';
import { type Field, type Stage, stageOf } from './stage.ts';
import { type Transmittance, castShadows, withTransmittance } from './transmittance.ts';
import { type View, clipped, viewThrough, withValues } from './view.ts';

type Found = [Field, Values];

/** What a render has made ready, which those of its mirrors share. */
interface Prepared {
  stage: Stage;
  fields: Field[];
  shadows?: Transmittance;
}

const prepared = new WeakMap<Mirror, Prepared>();

export function drawLiquids(renderer: WebGPURenderer, scene: Scene, camera: Camera): void {
  const host = Host.claim(renderer, camera);
  if (!host) return;
  const gpu = Gpu.of(host.device), mirror = Mirror.of(renderer), target = host.target();
  gpu.store.beginFrame();
  const stage = mirror.plane ? prepared.get(mirror)!.stage : stageOf(scene, camera);
  const [left, top, width, height] = target.viewport;
  const unlit = viewThrough(gpu, mirror.plane ? 'mirror' : 'main', camera, [width, height]);
  const light = lightOf(host, gpu, scene, stage, unlit.origin);
  const view = withValues(unlit, { ...light, corner: [left, top], has_tone_curve: hasToneCurve(renderer) && !mirror.plane });
  if (mirror.plane) drawMirrored(host, gpu, mirror, target, view);
  else drawMain(host, gpu, scene, stage, target, view, light);
}

function drawMain(host: Host, gpu: Gpu, scene: Scene, stage: Stage, target: Target, unshaded: View, light: Values): void {
  const eye = unshaded.origin, mirror = Mirror.of(host.renderer), sun = sunOf(stage);
  const waters = stage.waters.toSorted((a, b) => Math.abs(b.level - eye.y) - Math.abs(a.level - eye.y));
  const [fields, painters, shadows] = Passes.now(gpu, (passes) => {
    const built = stage.groups.map((group) => group.prepare(passes));
    const cast = sun?.castShadow ? castShadows(passes, built, directionTo(sun), light) : undefined;
    return [built, waters.map((water) => water.prepare(passes)), cast] as const;
  });
  prepared.set(mirror, { stage, fields, shadows });

  const view = withTransmittance(unshaded, shadows), reflections = new Map<number, GPUTexture>();
  for (const { level: height, mirrorScale: scale } of waters.filter((water) => water.mirrorScale > 0)) {
    const request = { name: `reflection ${reflections.size}`, height, scale, samples: target.sampleCount };
    if (!reflections.has(height)) reflections.set(height, mirror.render(host.renderer, gpu, scene, stage.lights, view, request));
  }
  prepared.delete(mirror);

  host.pause((encoder) => {
    const passes = new Passes(gpu, encoder), found = traced(passes, view, fields);
    finishOpaque(passes, target, view, { stage, fields, shadows });
    waters.forEach(({ level, swing, mirrorScale }, index) => {
      const isAbove = eye.y >= level, limit = isAbove ? level + swing : level - swing;
      const beyond = found.filter(([field]) => reaches(field, limit, !isAbove));
      composite(passes, target, { ...clipped(view, limit, !isAbove), role: 'beyond' }, beyond);
      const reflected = { reflection: reflections.get(level), has_reflection: true, mirror_height: level - eye.y };
      painters[index](passes, target, withValues(captured(passes, target, view), mirrorScale > 0 ? reflected : {}));
    });
    composite(passes, target, view, found);
  });
}

function drawMirrored(host: Host, gpu: Gpu, mirror: Mirror, target: Target, whole: View): void {
  const { height, isAbove } = mirror.plane!, ready = prepared.get(mirror)!;
  const view = clipped(withTransmittance(whole, ready.shadows), height, isAbove);
  mirror.target = target;
  host.pause((encoder) => {
    const passes = new Passes(gpu, encoder);
    finishOpaque(passes, target, view, ready);
    composite(passes, target, view, traced(passes, view, ready.fields.filter((field) => reaches(field, height, isAbove))));
  });
}

/** Adds what the host's opaque objects lack: the orbs' shadows, and the sky behind them. */
function finishOpaque(passes: Passes, target: Target, view: View, { stage, shadows }: Prepared): void {
  if (shadows) passes.draw(target, 'filter', 'port/shadows.frag', [], {}, captured(passes, target, view).values);
  if (stage.sky) passes.draw(target, 'backdrop', 'port/sky.frag', [], {}, view.values);
}

const reaches = ({ bounds }: Field, height: number, above: boolean): boolean =>
  above ? bounds.max.y > height : bounds.min.y < height;

/** From back to front. */
function traced(passes: Passes, view: View, fields: Field[]): Found[] {
  const distance = ({ bounds }: Field): number => bounds.getCenter(new Vector3()).distanceTo(view.origin);
  return fields.toSorted((a, b) => distance(b) - distance(a)).map((field) => [field, field.trace(passes, view)]);
}

function composite(passes: Passes, target: Target, view: View, found: Found[]): void {
  for (const [field, hits] of found) {
    const layer = field.shade(passes, captured(passes, target, view), hits, view.role === 'main' && target.sampleCount === 4);
    passes.draw(target, 'surface', 'port/composite.frag', [], layer, view.values);
  }
}
