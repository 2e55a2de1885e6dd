// What the liquids keep on one device, and how a program's bindings are filled by name.

import { DataUtils } from 'three/webgpu';

import { type Binding, type Program, Programs } from './library.ts';
import { Store } from './store.ts';

type Value = number | boolean | ArrayLike<number> | GPUBuffer | GPUTexture | GPUTextureView | GPUSampler;
/** Members of uniform blocks, buffers and textures, by their names in GLSL. */
export type Values = Readonly<Record<string, Value | undefined>>;

/** Four numbers for each texel of a square, row by row. */
export type Pattern = () => Float32Array;

/** Uniforms go round a buffer that holds those of many frames. */
const RING_BYTES = 1 << 22;
const ALIGNMENT = 256;

export class Gpu {
  private static readonly known = new WeakMap<GPUDevice, Gpu>();

  readonly device: GPUDevice;
  readonly programs: Programs;
  readonly store: Store;
  private readonly samplers: Values;
  private readonly ring: GPUBuffer;
  private ringUsed = 0;
  private readonly lasting = new Map<unknown, unknown>();
  private readonly views = new WeakMap<GPUTexture, Record<string, GPUTextureView>>();
  private readonly blocks = new WeakMap<Values, Map<Binding, GPUBufferBinding>>();

  private constructor(device: GPUDevice) {
    this.device = device;
    this.programs = new Programs(device);
    this.store = new Store(device);
    this.ring = device.createBuffer({ size: RING_BYTES, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    const linear = { magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' } as const;
    const tiling = { ...linear, addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' } as const;
    this.samplers = {
      linear_clamp: device.createSampler(linear),
      linear_repeat: device.createSampler(tiling),
      // As in Meniscus, a software device does without: there it takes longer than the rest of a frame.
      anisotropic_repeat: device.createSampler({ ...tiling, maxAnisotropy: device.adapterInfo.isFallbackAdapter ? 1 : 8 }),
    };
  }

  static of(device: GPUDevice): Gpu {
    if (!Gpu.known.has(device)) Gpu.known.set(device, new Gpu(device));
    return Gpu.known.get(device)!;
  }

  /** What `make` gives, made once for the life of the device. */
  keep<T>(key: unknown, make: () => T): T {
    if (!this.lasting.has(key)) this.lasting.set(key, make());
    return this.lasting.get(key) as T;
  }

  /** Its texture, with each level the mean of the one before. */
  pattern(pattern: Pattern): GPUTexture {
    return this.keep(pattern, () => {
      let texels = pattern();
      const side = Math.sqrt(texels.length / 4), mipLevelCount = Math.log2(side) + 1;
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const texture = this.device.createTexture({ size: [side, side], format: 'rgba16float', mipLevelCount, usage });
      for (let mipLevel = 0; mipLevel < mipLevelCount; mipLevel++) {
        const width = side >> mipLevel, halves = Uint16Array.from(texels, roundedToHalf);
        this.device.queue.writeTexture({ texture, mipLevel }, halves, { bytesPerRow: 8 * width }, [width, width]);
        texels = halved(texels, width);
      }
      return texture;
    });
  }

  /** A store's buffer, with these contents from the next submission on. */
  upload(name: string, contents: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>): GPUBuffer {
    const buffer = this.store.buffer(name, contents.byteLength);
    this.device.queue.writeBuffer(buffer, 0, contents);
    return buffer;
  }

  /** Set 0 is filled from `view`, and the others from `own`. Neither may change once it has been bound. */
  bind(pass: GPUComputePassEncoder | GPURenderPassEncoder, program: Program, view: Values, own: Values): void {
    program.sets.forEach(({ bindings, layout }, set) => {
      const entries = bindings.map((it) => ({ binding: it.binding, resource: this.resource(it, set === 0 ? view : own) }));
      pass.setBindGroup(set, this.device.createBindGroup({ label: program.label, layout, entries }));
    });
  }

  private resource(binding: Binding, values: Values): GPUBindingResource {
    if (binding.block) {
      const blocks = this.blocks.get(values) ?? new Map<Binding, GPUBufferBinding>();
      if (!blocks.has(binding)) this.blocks.set(values, blocks.set(binding, this.pack(binding.block, values)));
      return blocks.get(binding)!;
    }
    const value = values[binding.name] ?? this.samplers[binding.name] ?? missing(binding.name);
    if (value instanceof GPUBuffer) return { buffer: value };
    if (!(value instanceof GPUTexture)) return value as GPUSampler | GPUTextureView;
    const dimension = (binding.layout.texture ?? binding.layout.storageTexture)!.viewDimension!;
    if (!this.views.has(value)) this.views.set(value, {});
    return (this.views.get(value)![dimension] ??= value.createView({ dimension }));
  }

  private pack({ bytes, members }: NonNullable<Binding['block']>, values: Values): GPUBufferBinding {
    const floats = new Float32Array(bytes / 4), words = new Int32Array(floats.buffer);
    for (const [name, scalar, offset, components, stride] of members) {
      const value = values[name] ?? missing(name), target = scalar === 'float' ? floats : words;
      const numbers = typeof value === 'object' ? (value as ArrayLike<number>) : [Number(value)];
      for (let index = 0; index < numbers.length; index++) {
        target[(offset + stride * Math.floor(index / components)) / 4 + (index % components)] = numbers[index];
      }
    }
    const offset = this.ringUsed + bytes > RING_BYTES ? 0 : this.ringUsed;
    this.ringUsed = offset + ALIGNMENT * Math.ceil(bytes / ALIGNMENT);
    this.device.queue.writeBuffer(this.ring, offset, floats);
    return { buffer: this.ring, offset, size: bytes };
  }
}

function missing(name: string): never {
  throw new Error(`meniscus-three: a shader's ${name} has no value`);
}

/** three.js cuts off the last bits, so half of the last place is added first. */
const roundedToHalf = (value: number): number => DataUtils.toHalfFloat(value * (1 + 2 ** -11.5));

function halved(texels: Float32Array, side: number): Float32Array {
  const half = side >> 1;
  return new Float32Array(4 * half * half).map((_, index) => {
    const texel = index >> 2, first = 8 * (side * Math.floor(texel / half) + (texel % half)) + (index & 3);
    return (texels[first] + texels[first + 4] + texels[first + 4 * side] + texels[first + 4 * side + 4]) / 4;
  });
}
