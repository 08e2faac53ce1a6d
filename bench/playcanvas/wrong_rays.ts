// The count of bench/parallax/rays.cpp, for a contender that runs only in a browser.
import { Mat4, Vec3 } from 'playcanvas';
import type { Config, View } from '../protocol.ts';
import type { ParallaxScene } from './main.ts';

const sampledRows = 120;

function heightAt({ data, width, height }: ImageData, u: number, v: number): number {
  const [x, y] = [(u - Math.floor(u) + 1) * width - 0.5, (v - Math.floor(v) + 1) * height - 0.5];
  const texel = (column: number, row: number) =>
    data[4 * ((Math.floor(row) % height) * width + (Math.floor(column) % width))] ?? 0;
  const along = (row: number) => texel(x, row) + (x % 1) * (texel(x + 1, row) - texel(x, row));
  return (along(y) + (y % 1) * (along(y + 1) - along(y))) / 255;
}

/** The uv at which a ray first meets the surface, by steps of an eighth of a texel. */
function denseMarch(heights: ImageData, scene: ParallaxScene, eye: Vec3, ray: Vec3): [number, number] {
  const uvAt = (height: number): [number, number] => {
    const along = ((height - 0.5) * scene.amplitude - eye.y) / ray.y;
    return [(eye.x + along * ray.x) / scene.size + 0.5, (eye.z + along * ray.z) / scene.size + 0.5];
  };
  const texels = ((Math.hypot(ray.x, ray.z) / -ray.y) * scene.amplitude * heights.width) / scene.size;
  const step = 1 / Math.ceil(8 * texels + 1);
  let height = 1;
  while (height > heightAt(heights, ...uvAt(height))) height -= step;
  return uvAt(height + step / 2);
}

/** The share of rays that are wrong by over a texel. `hits` holds (u, v, -1, 1) for each pixel that shows the plane. */
export function wrongRays(
  hits: Float32Array,
  heights: ImageData,
  scene: ParallaxScene,
  view: View,
  { size: [width, height], fovY }: Pick<Config, 'size' | 'fovY'>,
): number {
  const eye = new Vec3(...view.eye);
  const worldFromCamera = new Mat4().setLookAt(eye, new Vec3(...view.at), Vec3.UP);
  const focal = height / 2 / Math.tan((fovY * Math.PI) / 360);
  const stride = Math.max(Math.floor(height / sampledRows), 1);
  let [rays, wrong] = [0, 0];
  for (let y = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride) {
      const [u = 0, v = 0, mark] = hits.subarray(4 * (y * width + x));
      if (mark !== -1) continue;
      const ray = worldFromCamera.transformVector(new Vec3(x + 0.5 - width / 2, height / 2 - y - 0.5, -focal));
      const truth = denseMarch(heights, scene, eye, ray);
      rays++;
      if (Math.hypot(u - truth[0], v - truth[1]) * heights.width > 1) wrong++;
    }
  }
  return wrong / rays;
}
