import { BufferAttribute, BufferGeometry, type Camera, Mesh, MeshBasicNodeMaterial, type Scene, type WebGPURenderer } from 'three/webgpu';

import { type Keys, merged } from '../keys/rules.ts';
import { drawLiquids } from './frame.ts';
import type { Actor } from './stage.ts';

/**
 * What water, orbs and the sky share. To three.js each is an empty transparent mesh that comes before all others. When
 * a render reaches one, the opaque objects are done, and the liquids are drawn over them.
 */
export abstract class Liquid<Settings extends object> extends Mesh {
  readonly isLiquid = true;
  /** The moment that it shows, in seconds. With `null` it follows the page's clock. */
  time: number | null = null;
  private keys: object = {};
  private whole!: Settings;

  constructor() {
    const nothing = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(9), 3));
    const unseen = new MeshBasicNodeMaterial({ transparent: true, colorWrite: false, depthWrite: false, fog: false });
    super(nothing, unseen);
    this.frustumCulled = false;
    this.renderOrder = -Number.MAX_SAFE_INTEGER;
  }

  /** Every key, with the defaults filled in. Change them with `set`. */
  get settings(): Readonly<Settings> {
    return this.whole;
  }

  /** Changes some keys, and leaves the rest. A wrong one throws an error, and changes nothing. */
  set(changes: Keys<Settings>): this {
    const keys = merged(this.keys, structuredClone(changes) as object);
    this.whole = this.adopt(keys, changes);
    this.keys = keys;
    return this;
  }

  override copy(source: this, recursive?: boolean): this {
    this.set(source.keys as Keys<Settings>).time = source.time;
    return super.copy(source, recursive);
  }

  override onBeforeRender(renderer: unknown, scene: Scene, camera: Camera): void {
    if (!scene.overrideMaterial) drawLiquids(renderer as WebGPURenderer, scene, camera);
  }

  /** @internal Its part in a frame. */
  abstract actor(): Actor | undefined;

  /** Checks all of its keys, and makes ready what follows from them. */
  protected abstract adopt(keys: object, changes: Keys<Settings>): Settings;

  /** `time`, or the page's, which stands still during a frame. */
  protected now(): number {
    return this.time ?? Number(globalThis.document?.timeline.currentTime ?? performance.now()) / 1000;
  }
}
