// Records dispatches and draws of the generated programs.

import { product } from '../maths.ts';
import type { Gpu, Values } from './gpu.ts';
import type { Flags } from './library.ts';

/** The most workgroups along one axis of a dispatch. */
const MAX_GROUPS = 65_535;

/** Invocations along each axis, or in a list, or a buffer that holds the number of workgroups. */
export type Threads = readonly number[] | number | GPUBuffer;

/** The attachments that the host is rendering to. */
export interface Target {
  pass: GPURenderPassDescriptor;
  color: { format: GPUTextureFormat; resolved: GPUTextureView };
  depth: { format: GPUTextureFormat; samples: GPUTextureView };
  sampleCount: number;
  isDepthReversed: boolean;
  /** The view's left, top, width and height, in pixels. */
  viewport: [number, number, number, number];
  scissor?: [number, number, number, number];
}

/** A surface is tested and writes depth, a backdrop fills what has no depth, and a filter multiplies what is there. */
export type Manner = 'surface' | 'backdrop' | 'filter';

export class Passes {
  readonly gpu: Gpu;
  readonly encoder: GPUCommandEncoder;

  constructor(gpu: Gpu, encoder: GPUCommandEncoder) {
    this.gpu = gpu;
    this.encoder = encoder;
  }

  /** Submits what `record` records, ahead of any render that is under way. */
  static now<T>(gpu: Gpu, record: (passes: Passes) => T): T {
    const passes = new Passes(gpu, gpu.device.createCommandEncoder({ label: 'meniscus' })), result = record(passes);
    gpu.device.queue.submit([passes.encoder.finish()]);
    return result;
  }

  zeroed(name: string, bytes: number, extraUsage = 0): GPUBuffer {
    const buffer = this.gpu.store.buffer(name, bytes, extraUsage);
    this.encoder.clearBuffer(buffer);
    return buffer;
  }

  compute(name: string, flags: Flags, own: Values, threads: Threads, view: Values = own): void {
    const { gpu } = this, program = gpu.programs.get(name, flags), { label, layout, modules, workgroup } = program;
    const pass = this.encoder.beginComputePass({ label });
    pass.setPipeline(gpu.keep(program, () => gpu.device.createComputePipeline({ label, layout, compute: { module: modules[0] } })));
    gpu.bind(pass, program, view, own);
    if (threads instanceof GPUBuffer) {
      pass.dispatchWorkgroupsIndirect(threads, 0);
    } else if (typeof threads === 'number') {
      const groups = Math.ceil(threads / product(workgroup)), rows = Math.max(Math.ceil(groups / MAX_GROUPS), 1);
      pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
    } else {
      const [x, y, z] = workgroup.map((side, axis) => Math.ceil((threads[axis] ?? 1) / side));
      pass.dispatchWorkgroups(x, y, z);
    }
    pass.end();
  }

  /** Without `issue`, it draws one triangle. */
  draw(target: Target, manner: Manner, name: string, flags: Flags, own: Values, view: Values, issue = triangle): void {
    const { gpu } = this, program = gpu.programs.get(name, flags), { label, layout, modules } = program;
    const { color, depth, sampleCount, isDepthReversed } = target;
    const create = (): GPURenderPipeline => {
      const tests = { surface: isDepthReversed ? 'greater' : 'less', backdrop: 'equal', filter: 'always' } as const;
      const multiply: GPUBlendState = {
        color: { srcFactor: 'zero', dstFactor: 'src' },
        alpha: { srcFactor: 'zero', dstFactor: 'one' },
      };
      return gpu.device.createRenderPipeline({
        label,
        layout,
        vertex: { module: modules[0] },
        fragment: { module: modules[1], targets: [{ format: color.format, ...(manner === 'filter' && { blend: multiply }) }] },
        depthStencil: { format: depth.format, depthWriteEnabled: manner === 'surface', depthCompare: tests[manner] },
        multisample: { count: sampleCount },
      });
    };
    const pass = this.encoder.beginRenderPass({ ...target.pass, label });
    pass.setPipeline(gpu.keep([label, color.format, depth.format, sampleCount, isDepthReversed].join(), create));
    pass.setViewport(...target.viewport, 0, 1);
    if (target.scissor) pass.setScissorRect(...target.scissor);
    gpu.bind(pass, program, view, own);
    issue(pass);
    pass.end();
  }
}

function triangle(pass: GPURenderPassEncoder): void {
  pass.draw(3);
}
