// All that reaches into three.js beyond its public interface. It follows the release that `package.json` names.
//
// three.js pauses its render pass to copy the picture for a transmissive material. The liquids pause it in the same way.

import type { Camera, RenderTarget, Texture, Vector4, WebGPURenderer } from 'three/webgpu';

import type { Target } from '../gpu/passes.ts';

interface Context {
  renderTarget: RenderTarget | null;
  textures: Texture[] | null;
  depthTexture: Texture | null;
  activeCubeFace: number;
  viewport: boolean;
  viewportValue: Vector4;
  scissor: boolean;
  scissorValue: Vector4;
}

interface Recording {
  encoder: GPUCommandEncoder;
  currentPass: GPURenderPassEncoder | null | undefined;
  descriptor: GPURenderPassDescriptor & { colorAttachments: GPURenderPassColorAttachment[] };
}

interface Backend {
  isWebGPUBackend?: boolean;
  device: GPUDevice;
  get(context: Context): Recording;
  get(texture: Texture): { texture?: GPUTexture };
  updateViewport(context: Context): void;
  updateScissor(context: Context): void;
  _continueTimestampQuery(descriptor: GPURenderPassDescriptor): void;
  _resetRenderContextData(recording: Recording): void;
}

const served = new WeakSet<GPUCommandEncoder>();
const warned = new Set<string>();

/** A render that is under way. */
export class Host {
  readonly renderer: WebGPURenderer;
  private readonly backend: Backend;
  private readonly context: Context;

  private constructor(renderer: WebGPURenderer) {
    this.renderer = renderer;
    this.backend = renderer.backend as unknown as Backend;
    this.context = (renderer as unknown as { _currentRenderContext: Context })._currentRenderContext;
  }

  /** Only the first liquid that a render comes to gets it, and draws them all. */
  static claim(renderer: WebGPURenderer, camera: Camera): Host | undefined {
    const host = new Host(renderer), obstacle = host.obstacle(camera);
    if (obstacle) {
      if (!warned.has(obstacle)) console.warn(`meniscus-three: liquids are not drawn, as they ${obstacle}.`);
      warned.add(obstacle);
      return undefined;
    }
    const { encoder, currentPass } = host.backend.get(host.context);
    if (!currentPass || served.has(encoder)) return undefined;
    served.add(encoder);
    return host;
  }

  get device(): GPUDevice {
    return this.backend.device;
  }

  textureOf(texture: Texture | null | undefined): GPUTexture | undefined {
    return texture ? this.backend.get(texture).texture : undefined;
  }

  /** A camera with the same lens and kind of depth, whose matrices three.js leaves alone. */
  static frozenCopy(camera: Camera, kept: Camera | undefined): Camera {
    const copy = (kept?.type === camera.type ? kept : new (camera.constructor as new () => Camera)()).copy(camera, false);
    return Object.assign(copy, { _reversedDepth: camera.reversedDepth, matrixAutoUpdate: false, matrixWorldAutoUpdate: false });
  }

  /** The render's own attachments. Of several for colour, liquids draw into the first. */
  target(): Target {
    const { context } = this, { descriptor } = this.backend.get(context);
    const [{ view, resolveTarget }] = descriptor.colorAttachments;
    const color = this.textureOf(context.textures![0])!, depth = this.textureOf(context.depthTexture)!;
    const layer = { dimension: '2d', baseArrayLayer: depth.depthOrArrayLayers > 1 ? context.activeCubeFace : 0 } as const;
    const stencil = { stencilLoadOp: 'load', stencilStoreOp: 'store' } as const;
    return {
      pass: {
        colorAttachments: [{ view, resolveTarget, loadOp: 'load', storeOp: 'store' }],
        depthStencilAttachment: {
          view: descriptor.depthStencilAttachment!.view,
          depthLoadOp: 'load',
          depthStoreOp: 'store',
          ...(depth.format.includes('stencil') && stencil),
        },
      },
      color: { format: color.format, resolved: (resolveTarget ?? view) as GPUTextureView },
      depth: { format: depth.format, samples: depth.createView({ ...layer, aspect: 'depth-only' }) },
      sampleCount: depth.sampleCount,
      isDepthReversed: this.renderer.reversedDepthBuffer,
      viewport: context.viewportValue.toArray(),
      scissor: context.scissor ? context.scissorValue.toArray() : undefined,
    };
  }

  /** Ends the render pass, lets `record` add passes of its own, and starts it again. */
  pause(record: (encoder: GPUCommandEncoder) => void): void {
    const { backend, context } = this, recording = backend.get(context), { descriptor, encoder } = recording;
    recording.currentPass!.end();
    record(encoder);
    for (const attachment of descriptor.colorAttachments) attachment.loadOp = 'load';
    descriptor.depthStencilAttachment!.depthLoadOp = 'load';
    if (context.renderTarget!.stencilBuffer) descriptor.depthStencilAttachment!.stencilLoadOp = 'load';
    backend._continueTimestampQuery(descriptor);
    recording.currentPass = encoder.beginRenderPass(descriptor);
    backend._resetRenderContextData(recording);
    if (context.viewport) backend.updateViewport(context);
    if (context.scissor) backend.updateScissor(context);
  }

  private obstacle(camera: Camera): string | undefined {
    if (!this.backend?.isWebGPUBackend) return 'need a WebGPURenderer on WebGPU, and this one is on WebGL';
    if (this.renderer.logarithmicDepthBuffer) return 'cannot read a logarithmic depth buffer. Use `reversedDepthBuffer`';
    if ('isArrayCamera' in camera) return 'cannot be drawn for an array of cameras';
    const target = this.context.renderTarget;
    if (!target) return 'need the linear target that three.js has for tone mapping or for sRGB output';
    if (!target.depthBuffer) return 'need a depth buffer';
    const isKept = target.storeMultisampledColorBuffer && target.storeMultisampledDepthBuffer && target.resolveColorBuffer;
    return target.samples > 1 && !isKept ? 'need a target that stores and resolves its samples' : undefined;
  }
}
