// Particles for the orbs: a moving rope, or those of a file.

import type { Particles } from 'meniscus-three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { Box3, Vector3 } from 'three/webgpu';

const BEADS = 30;

export function rope(time: number): Particles {
  const beads = Array.from({ length: BEADS }, (_, bead) => bead / (BEADS - 1));
  const place = (along: number): number[] => {
    const turn = 8.5 * along - 0.9 * time, reach = 1.3 - 0.6 * along;
    return [reach * Math.cos(turn), 3 * along ** 1.2 - 0.2, reach * Math.sin(turn)];
  };
  const radius = (along: number): number => 0.3 - 0.22 * along + 0.035 * Math.sin(34 * along - 2.5 * time);
  return { positions: beads.flatMap(place), radii: beads.map(radius) };
}

/** The vertices of a PLY file, standing on the origin, and how wide they are. */
export function readPly(bytes: ArrayBuffer): { particles: Particles; width: number } {
  const header = new TextDecoder().decode(bytes.slice(0, 4096)).split('end_header')[0], loader = new PLYLoader();
  if (!header.startsWith('ply')) throw new Error('it is no PLY file. Save the particles as one');
  if (/^property \w+ radius\s*$/m.test(header)) loader.setCustomPropertyNameMapping({ radius: ['radius'] });
  const geometry = loader.parse(bytes), { position, radius, color } = geometry.attributes;
  if (!position?.count) throw new Error('it has no vertices');
  const bounds = new Box3().setFromArray(position.array), middle = bounds.getCenter(new Vector3());
  geometry.translate(-middle.x, -bounds.min.y, -middle.z);
  const colors = color && Array.from({ length: 3 * color.count }, (_, index) => color.getComponent(Math.floor(index / 3), index % 3));
  const spacing = Number(/^comment spacing (\S+)/m.exec(header)?.[1]) || undefined;
  const width = bounds.getSize(new Vector3()).length() || 1;
  return { particles: { positions: position.array, radii: radius?.array, colors, spacing }, width };
}
