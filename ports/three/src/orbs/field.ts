// The passes that find and shade a built group in each pixel of a view.

import type { Box3, Vector3 } from 'three/webgpu';

import type { Field } from '../frame/stage.ts';
import type { View } from '../frame/view.ts';
import type { Gpu, Values } from '../gpu/gpu.ts';
import type { Flags } from '../gpu/library.ts';
import type { Passes } from '../gpu/passes.ts';
import { product } from '../maths.ts';
import { buildGrid } from './grid.ts';
import type { Look } from './look.ts';
import { fillHaze, fillVolume, listTiles } from './shortcuts.ts';
import { buildSkin } from './skin.ts';
import type { Snapshot } from './snapshot.ts';
import { enclosingRadius } from './survey.ts';

/** `EDGES_PER_WORKGROUP` in `orbs/layer.glsl`, and the most workgroups that one dispatch can have. */
const EDGES_PER_WORKGROUP = 32, MAX_EDGE_WORKGROUPS = 65_535;

/** Up to this many orbs are faster without a grid. */
const FEW = 32;

/** A queue of edges that is empty, and then one that is full, which has each pixel shaded from its centre alone. */
function queueStarts({ device }: Gpu): GPUBuffer {
  const buffer = device.createBuffer({ size: 32, usage: GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Uint32Array.of(0, 1, 1, 0, 0, 1, 1, 2 ** 31));
  return buffer;
}

function build(passes: Passes, name: string, { spheres, details, survey, skin }: Snapshot): Values {
  // Rays take their tolerances from the blend.
  const blend = skin?.voxel ?? survey.blend;
  const group = {
    orb_count: survey.count,
    blend,
    inverse_blend: 1 / Math.max(blend, 1e-6 * survey.typicalRadius),
    typical_radius: survey.typicalRadius,
    enclosing_radius: enclosingRadius(survey),
    march_steps: 0,
    spheres: passes.gpu.upload(`${name} spheres`, spheres),
    details: details && passes.gpu.upload(`${name} details`, details),
  };
  if (skin) return buildSkin(passes, name, skin, survey, group);
  return survey.count > FEW ? buildGrid(passes, name, survey, group) : group;
}

export class OrbField implements Field {
  readonly bounds: Box3;
  readonly sunlight?: Field['sunlight'];
  private readonly name: string;
  private readonly snapshot: Snapshot;
  private readonly look: Look;
  private readonly origin: Vector3;
  private readonly set: Values;
  private readonly flags: Flags;
  private readonly hasGrid: boolean;

  /** Orbs that have not changed are not built again. */
  constructor(passes: Passes, name: string, snapshot: Snapshot, look: Look, origin: Vector3) {
    [this.name, this.snapshot, this.look, this.origin] = [name, snapshot, look, origin];
    this.bounds = snapshot.survey.bulk.clone().translate(origin);
    this.set = passes.gpu.store.once(snapshot, 'built', 0, () => build(passes, name, snapshot));
    this.hasGrid = !snapshot.skin && snapshot.survey.count > FEW;
    const kernel: Flags = snapshot.skin ? ['SKIN'] : ['HYBRID', !this.hasGrid && 'FEW'];
    this.flags = [...kernel, snapshot.details && 'DETAILS', !look.isClear && 'STYLIZED'];
    const { transmission } = look, gathers = snapshot.skin && look.isClear;
    if (transmission) this.sunlight = (own, sun) => ({ ...(gathers ? this.gather(own, sun) : this.trace(own, sun)), transmission });
  }

  trace(passes: Passes, view: View): Values {
    const hits = { hit_depth: this.image(passes, view, 'depth', 'r32float'), hit_normal: this.image(passes, view, 'normal') };
    const own = this.placed(view), { survey } = this.snapshot;
    const tiles = this.hasGrid && view.role === 'main' ? listTiles(passes, view, survey, own) : undefined;
    const flags = [...this.flags, tiles && 'TILED', view.role === 'mirror' && 'MIRRORED'];
    passes.compute('orbs/surface.comp', flags, { ...own, ...tiles, ...hits }, view.size, view.values);
    return hits;
  }

  shade(passes: Passes, view: View, hits: Values, antialias: boolean): Values {
    const { gpu } = passes, { name, set, look } = this, { skin, survey } = this.snapshot, { size } = view;
    const hasPaths = !skin && look.isClear, hasLongPaths = hasPaths && this.hasGrid && look.bounces > 0;
    const volume = hasLongPaths ? fillVolume(passes, name, view, survey, set) : undefined;
    const haze = hasLongPaths ? fillHaze(passes, name, survey, set) : undefined;
    const flags = [...this.flags, volume && 'VOLUME', haze && 'HAZE', hasPaths && survey.hasMixedSizes && 'MIXED_SIZES'];

    const room = Math.min(Math.ceil(product(size) / EDGES_PER_WORKGROUP), MAX_EDGE_WORKGROUPS);
    const queue = gpu.store.buffer('edge queue', 16, GPUBufferUsage.INDIRECT);
    passes.encoder.copyBufferToBuffer(gpu.keep(queueStarts, () => queueStarts(gpu)), antialias ? 0 : 16, queue, 0, 16);
    const layer = {
      layer_depth: gpu.store.texture('layer depth', { size, format: 'r32float' }),
      layer_color: gpu.store.texture('layer color', { size }),
    };
    const edges = { edge_queue: queue, edges: gpu.store.buffer('edges', 4 * EDGES_PER_WORKGROUP * room) };
    const own = { ...this.placed(view), ...look.uniforms, ...volume, ...haze, ...hits, ...layer, ...edges };
    passes.compute('orbs/shade.comp', flags, own, size, view.values);
    if (antialias) passes.compute('orbs/edges.comp', flags, own, queue, view.values);
    return layer;
  }

  /** A skin's shadow and caustic, from rays of sunlight that are followed through it. */
  private gather(passes: Passes, sun: View): Values {
    const sunlight = this.image(passes, sun, 'sunlight');
    const own = {
      ...this.placed(sun),
      ...this.look.uniforms,
      ground: this.snapshot.survey.bulk.min.y,
      landed: passes.zeroed('landed', 12 * product(sun.size)),
      hit_depth: this.image(passes, sun, 'depth', 'r32float'),
      sunlight,
    };
    for (const step of ['skin/photons.comp', 'skin/sunlight.comp']) passes.compute(step, this.flags, own, sun.size, sun.values);
    return { sunlight };
  }

  private placed(view: View): Values {
    return { ...this.set, group_origin: this.origin.clone().sub(view.origin).toArray() };
  }

  private image({ gpu }: Passes, { role, size }: View, kind: string, format?: GPUTextureFormat): GPUTexture {
    return gpu.store.texture(`${this.name} ${role} ${kind}`, { size, format });
  }
}
