import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import * as THREE from 'three/webgpu';

/** A rounded part that hangs `length` metres below its joint. */
function limb(
  name: string,
  color: string,
  radius: number,
  length: number,
  joint: [number, number, number],
): THREE.Mesh {
  const geometry = new THREE.CapsuleGeometry(radius, length, 6, 14).translate(0, -length / 2, 0);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.8 }));
  mesh.name = name;
  mesh.position.set(...joint);
  return mesh;
}

/** One stride of a joint about X. `phase` is in strides. */
function swing(name: string, mean: number, amplitude: number, phase: number): THREE.KeyframeTrack {
  const times = Array.from({ length: 17 }, (_, key) => key / 16);
  const rotation = (time: number) => new THREE.Euler(mean + amplitude * Math.sin(2 * Math.PI * (time + phase)));
  const values = times.flatMap((time) => new THREE.Quaternion().setFromEuler(rotation(time)).toArray());
  return new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, times, values);
}

/** A hiker as a .glb file: 1.8 m tall, facing +Z, with a walk of one second. Any model like that can stand in. */
export async function makeCharacter(): Promise<ArrayBuffer> {
  const hiker = new THREE.Group();
  const tracks: THREE.KeyframeTrack[] = [];
  hiker.add(limb('body', '#d8402a', 0.18, 0.32, [0, 1.36, 0]));
  hiker.add(limb('head', '#d9a27e', 0.11, 0.04, [0, 1.69, 0.01]));
  hiker.add(limb('pack', '#e0b030', 0.14, 0.22, [0, 1.38, -0.2]));
  for (const [side, x, phase] of [
    ['Left', 1, 0],
    ['Right', -1, 0.5],
  ] as const) {
    const thigh = limb(`thigh${side}`, '#34425a', 0.085, 0.44, [0.09 * x, 0.94, 0]);
    thigh.add(limb(`shin${side}`, '#34425a', 0.07, 0.43, [0, -0.44, 0]));
    hiker.add(thigh, limb(`arm${side}`, '#d8402a', 0.055, 0.54, [0.23 * x, 1.43, 0]));
    tracks.push(
      swing(`thigh${side}`, -0.1, 0.45, phase),
      swing(`shin${side}`, 0.4, 0.4, phase - 0.2),
      swing(`arm${side}`, 0, 0.45, phase + 0.5),
    );
  }
  const animations = [new THREE.AnimationClip('walk', 1, tracks)];
  return (await new GLTFExporter().parseAsync(hiker, { binary: true, animations })) as ArrayBuffer;
}
