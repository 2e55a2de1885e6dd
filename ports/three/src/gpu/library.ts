// The generated programs, compiled as they are first used.

import { DECLARATIONS, LIBRARY } from '../generated/shaders.ts';

/** Its name, scalar, offset, components, and the bytes from one vector to the next. */
type Member = [string, 'float' | 'int' | 'uint', number, number, number];

export interface Binding {
  set: number;
  binding: number;
  name: string;
  layout: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;
  block?: { bytes: number; members: Member[] };
}

interface Variant {
  /** The numbers of each stage's declarations. */
  stages: number[][];
  bindings: number[];
  workgroup: number[];
}

export interface Library {
  bindings: Binding[];
  programs: Record<string, { flags: string[]; variants: Record<string, Variant> }>;
}

/** Macros, as `NAME` or `NAME=VALUE`. Those that a program does not vary by are ignored. */
export type Flags = readonly (string | false | undefined)[];

export interface Program {
  label: string;
  modules: GPUShaderModule[];
  sets: { bindings: Binding[]; layout: GPUBindGroupLayout }[];
  layout: GPUPipelineLayout;
  workgroup: number[];
}

export const declarations: string[] = DECLARATIONS.split('\n\n');

export class Programs {
  private readonly device: GPUDevice;
  private readonly known = new Map<Variant, Program>();

  constructor(device: GPUDevice) {
    this.device = device;
  }

  get(name: string, flags: Flags): Program {
    const family = LIBRARY.programs[name], key = family.flags.filter((flag) => flags.includes(flag)).join(' ');
    const variant = family.variants[key];
    if (!variant) throw new Error(`meniscus-three: ${name} has no variant with ${key}`);
    if (!this.known.has(variant)) this.known.set(variant, this.compile(`${name} ${key}`, variant));
    return this.known.get(variant)!;
  }

  private compile(label: string, { stages, bindings: numbers, workgroup }: Variant): Program {
    const { device } = this, all = numbers.map((number) => LIBRARY.bindings[number]);
    const visibility = stages.length > 1 ? GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT : GPUShaderStage.COMPUTE;
    const sets = Array.from({ length: 1 + Math.max(...all.map(({ set }) => set)) }, (_, number) => {
      const bindings = all.filter(({ set }) => set === number);
      const entries = bindings.map(({ binding, layout }) => ({ binding, visibility, ...layout }));
      return { bindings, layout: device.createBindGroupLayout({ entries }) };
    });
    const codes = stages.map((stage) => stage.map((number) => declarations[number]).join('\n\n'));
    const layout = device.createPipelineLayout({ bindGroupLayouts: sets.map((set) => set.layout) });
    return { label, modules: codes.map((code) => device.createShaderModule({ label, code })), sets, layout, workgroup };
  }
}
