import { screenCoordinate, wgsl, wgslFn } from 'three/tsl';
import { CustomToneMapping, NoToneMapping, type Node, type WebGPURenderer } from 'three/webgpu';

import { LIBRARY } from './generated/shaders.ts';
import { declarations } from './gpu/library.ts';

const users = new WeakSet<WebGPURenderer>();

/**
 * Makes Meniscus's tone curve the renderer's tone mapping. Realistic water then looks as it did in the viewer, and toon
 * and watercolour reach the screen as they were written. Any other tone mapping treats them as it does all materials.
 */
export function useToneCurve(renderer: WebGPURenderer): void {
  if (!users.has(renderer)) {
    const stage = LIBRARY.programs['port/tone.frag'].variants[''].stages[1].map((number) => declarations[number]);
    const functions = stage.filter((text) => text.includes('fn ') && !text.includes('_main('));
    // The last calls the others.
    const toned = wgslFn(functions.pop()!, [wgsl(functions.join('\n'))]);
    renderer.library.addToneMapping((color, exposure) => toned((color as Node<'vec3'>).mul(exposure as Node<'float'>), screenCoordinate), CustomToneMapping);
    users.add(renderer);
  }
  renderer.toneMapping = CustomToneMapping;
}

export const hasToneCurve = (renderer: WebGPURenderer): boolean => users.has(renderer) && isCurved(renderer);

/** While a render pipeline draws its scene, it has taken the tone mapping off the renderer to apply it later. */
const isCurved = ({ toneMapping }: WebGPURenderer): boolean => toneMapping === CustomToneMapping || toneMapping === NoToneMapping;
