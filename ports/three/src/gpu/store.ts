// Buffers and textures by name. Each lasts while it is asked for, so objects need not be disposed of.

export type Resource = GPUBuffer | GPUTexture;

/** How many frames a resource may go unused. */
const PATIENCE = 4;
/** In milliseconds. With no frame for this long, nothing of the last is wanted. */
const IDLE = 10_000;

export interface TextureShape {
  size: readonly number[];
  format?: GPUTextureFormat;
  dimension?: GPUTextureDimension;
  mipLevelCount?: number;
}

export class Store {
  private readonly device: GPUDevice;
  private readonly resources = new Map<string, Resource>();
  private readonly lastUse = new Map<Resource, number>();
  private readonly results = new WeakMap<object, Map<string, { stamp: unknown; result: object }>>();
  private frame = 0;
  private isInFrame = false;
  private idleTimer?: ReturnType<typeof setTimeout>;

  constructor(device: GPUDevice) {
    this.device = device;
  }

  buffer(name: string, bytes: number, extraUsage = 0): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | extraUsage;
    return this.get(`${name} ${bytes}`, () => this.device.createBuffer({ label: name, size: bytes, usage }));
  }

  texture(name: string, { size, format = 'rgba16float', ...rest }: TextureShape): GPUTexture {
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    const create = (): GPUTexture => this.device.createTexture({ label: name, size: [...size], format, usage, ...rest });
    return this.get(`${name} ${size.join()}`, create);
  }

  /** What `make` gave for this owner and name before, if the stamp is the same and its resources are still there. */
  once<T extends object>(owner: object, name: string, stamp: unknown, make: () => T): T {
    const results = this.results.get(owner) ?? new Map<string, { stamp: unknown; result: object }>();
    const known = results.get(name);
    if (known && known.stamp === stamp && this.keep(known.result)) return known.result as T;
    const result = make();
    this.results.set(owner, results.set(name, { stamp, result }));
    return result;
  }

  /** Marks the resources among an object's values as used, and says whether all are still there. */
  keep(values: object): boolean {
    const resources = Object.values(values).filter((it) => it instanceof GPUBuffer || it instanceof GPUTexture);
    return resources.every((resource) => this.lastUse.has(resource) && this.lastUse.set(resource, this.frame));
  }

  /** A frame is all that is rendered in one task. Its commands have been submitted by the end of that. */
  beginFrame(): void {
    if (this.isInFrame) return;
    this.isInFrame = true;
    queueMicrotask(() => {
      this.isInFrame = false;
      this.releaseBefore(++this.frame - PATIENCE);
      clearTimeout(this.idleTimer);
      this.idleTimer = setTimeout(() => this.releaseBefore(Infinity), IDLE);
    });
  }

  private get<T extends Resource>(key: string, create: () => T): T {
    const resource = (this.resources.get(key) as T | undefined) ?? create();
    this.resources.set(key, resource);
    this.lastUse.set(resource, this.frame);
    return resource;
  }

  private releaseBefore(frame: number): void {
    for (const [key, resource] of this.resources) {
      if (this.lastUse.get(resource)! >= frame) continue;
      resource.destroy();
      this.resources.delete(key);
      this.lastUse.delete(resource);
    }
  }
}
