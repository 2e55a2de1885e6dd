// Ordinary three.js meshes for the liquids to lap, mirror and bend.

import { BoxGeometry, type BufferGeometry, ConeGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, TorusGeometry } from 'three/webgpu';

function solid(geometry: BufferGeometry, color: string, [x, y, z]: number[]): Mesh {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.8 }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

const drum = (radius: number, height: number): BufferGeometry => new CylinderGeometry(radius, radius, height, 64);

/** A round temple on steps, over a bed of sand. */
export function temple(): Group {
  const whole = new Group().add(solid(new BoxGeometry(400, 0.4, 400), '#e2d2ac', [0, -2.6, 0]));
  for (let step = 0; step < 7; step++) whole.add(solid(drum(2.3 + 0.75 * step, 0.36), '#ead9bd', [0, 0.32 - 0.36 * step, 0]));
  for (let column = 0; column < 6; column++) {
    const turn = (column * Math.PI) / 3 + 0.35;
    whole.add(solid(drum(0.18, 2.2), '#f1e7d6', [1.7 * Math.cos(turn), 1.6, 1.7 * Math.sin(turn)]));
  }
  whole.add(solid(drum(2.15, 0.24), '#ead9bd', [0, 2.82, 0]), solid(new ConeGeometry(2, 1.1, 64), '#cf6a45', [0, 3.49, 0]));
  whole.position.set(-3.2, 0, -3.2);
  return whole;
}

export function lifeRings(): Mesh[] {
  const ring = new TorusGeometry(0.36, 0.13, 24, 48).rotateX(Math.PI / 2);
  return [solid(ring, '#e8502e', [-1.2, 0, 4.6]), solid(ring, '#f0b83c', [4.6, 0, 1.2]), solid(ring, '#f4efe6', [4.2, 0, -5])];
}
