// Times PlayCanvas on the baseline's parallax scene, flat and in its parallax occlusion mode without self-shadows.
import * as pc from 'playcanvas';
import { encodeImage } from '../../web/src/pixels.ts';
import { type Config, contend, post, type Row, type Scene, timeFrames, type View, viewAt } from '../protocol.ts';
import { wrongRays } from './wrong_rays.ts';

export interface ParallaxScene extends Scene {
  maps: Record<'color' | 'normal' | 'height', string>;
  size: number;
  amplitude: number;
  near: number;
  far: number;
}

type Run = Config<ParallaxScene>;

function linear(hex: string): pc.Color {
  return new pc.Color().fromString(hex).linear();
}

async function loadPixels(path: string): Promise<ImageData> {
  const bitmap = await createImageBitmap(await (await fetch(`/data/${path}`)).blob(), { colorSpaceConversion: 'none' });
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser has no 2D canvas.');
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

function textureOf(device: pc.GraphicsDevice, { width, height, data }: ImageData, format: number): pc.Texture {
  return new pc.Texture(device, { width, height, format, levels: [new Uint8Array(data.buffer)] });
}

async function createMaterial(device: pc.GraphicsDevice, scene: ParallaxScene): Promise<pc.StandardMaterial> {
  const material = new pc.StandardMaterial();
  material.diffuseMap = textureOf(device, await loadPixels(scene.maps.color), pc.PIXELFORMAT_SRGBA8);
  const normals = await loadPixels(scene.maps.normal);
  // The scene's map is in the DirectX convention.
  for (let green = 1; green < normals.data.length; green += 4) normals.data[green] = 255 - (normals.data[green] ?? 0);
  material.normalMap = textureOf(device, normals, pc.PIXELFORMAT_RGBA8);
  // PlayCanvas counts depth in tenths of a repeat.
  material.heightMapFactor = (10 * scene.amplitude) / scene.size;
  material.parallaxMode = pc.PARALLAX_OCCLUSION;
  material.useMetalness = true;
  material.metalness = 0;
  material.gloss = 0.2;
  // The baseline's hemisphere light, as spherical harmonics.
  const [sky, ground] = [linear('#bcd4ff'), linear('#4a4030')];
  const ambientSH = new Float32Array(27);
  for (const [i, channel] of (['r', 'g', 'b'] as const).entries()) {
    ambientSH[i] = (sky[channel] + ground[channel]) / (2 * Math.PI);
    ambientSH[6 + i] = (sky[channel] - ground[channel]) / (2 * Math.PI);
  }
  return Object.assign(material, { ambientSH });
}

/** The scene, and a function that draws a view of it into a texture. */
function createStage(device: pc.GraphicsDevice, run: Run, scene: ParallaxScene, material: pc.StandardMaterial) {
  const app = new pc.Application(device.canvas, { graphicsDevice: device });
  const plane = new pc.Entity();
  plane.addComponent('render', { type: 'plane', material, castShadows: false, receiveShadows: false });
  plane.setLocalScale(scene.size, 1, scene.size);
  const sun = new pc.Entity();
  sun.addComponent('light', { type: 'directional', intensity: 3 / Math.PI });
  sun.setRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, new pc.Vec3(-0.5, 0.7, 0.5).normalize()));
  const eye = new pc.Entity();
  const lens = {
    fov: run.fovY,
    nearClip: scene.near,
    farClip: scene.far,
    clearColor: new pc.Color().fromString('#9fc0e8'),
  };
  const camera = eye.addComponent('camera', { ...lens, toneMapping: pc.TONEMAP_NONE }) as pc.CameraComponent;
  for (const entity of [plane, sun, eye]) app.root.addChild(entity);
  return (view: View, target: pc.RenderTarget) => {
    if (camera.renderTarget !== target) camera.renderTarget = target;
    eye.setPosition(...view.eye);
    eye.lookAt(...view.at);
    app.render();
  };
}

function createTarget(device: pc.GraphicsDevice, [width, height]: Run['size'], format: number): pc.RenderTarget {
  return new pc.RenderTarget({ colorBuffer: new pc.Texture(device, { width, height, format, mipmaps: false }) });
}

function readTarget({ colorBuffer, width, height }: pc.RenderTarget) {
  return colorBuffer.read(0, 0, width, height, { immediate: true });
}

async function measure(device: pc.GraphicsDevice, gpu: GPUDevice, run: Run, scene: ParallaxScene) {
  const material = await createMaterial(device, scene);
  const heights = await loadPixels(scene.maps.height);
  const draw = createStage(device, run, scene, material);
  const picture = createTarget(device, run.size, pc.PIXELFORMAT_RGBA8);
  const variants = { 'playcanvas-flat': null, playcanvas: textureOf(device, heights, pc.PIXELFORMAT_RGBA8) };
  const rows: (Row & { wrong_rays?: number })[] = [];
  for (const [variant, heightMap] of Object.entries(variants)) {
    material.heightMap = heightMap;
    material.update();
    for (const [name, view] of Object.entries(scene.views)) {
      const ms = await timeFrames((frame) => draw(viewAt(view, scene.stride, frame), picture), gpu, run);
      rows.push({ scene: 'parallax', variant, view: name, ms });
      draw(view, picture);
      const pixels = new ImageData(new Uint8ClampedArray(await readTarget(picture)), ...run.size);
      await post(`parallax-${variant}-${name}.png`, await encodeImage(pixels));
    }
  }

  material
    .getShaderChunks(pc.SHADERLANGUAGE_WGSL)
    .set('outputPS', 'output.color = vec4f(vUv0 + dUvOffset, -1.0, 1.0);');
  material.update();
  const hits = createTarget(device, run.size, pc.PIXELFORMAT_RGBA32F);
  for (const [name, view] of Object.entries(scene.views)) {
    draw(view, hits);
    const row = rows.find((other) => other.variant === 'playcanvas' && other.view === name);
    if (row) row.wrong_rays = wrongRays(new Float32Array((await readTarget(hits)).buffer), heights, scene, view, run);
  }
  return rows;
}

/** PlayCanvas takes a canvas's texture in every frame, which the bench's headless browser cannot give. */
function detachedCanvas(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  let texture: GPUTexture | undefined;
  const context = {
    configure({ device, format, usage = GPUTextureUsage.RENDER_ATTACHMENT, viewFormats = [] }: GPUCanvasConfiguration) {
      texture = device.createTexture({ size: [1, 1], format, usage, viewFormats });
    },
    getCurrentTexture: () => texture,
  };
  return Object.assign(canvas, { getContext: () => context });
}

contend(async (run: Run) => {
  const options = { deviceTypes: [pc.DEVICETYPE_WEBGPU], antialias: false };
  const device = await pc.createGraphicsDevice(detachedCanvas(), options);
  if (!device.isWebGPU) throw new Error('PlayCanvas found no WebGPU adapter.');
  const gpu = (device as unknown as { wgpu: GPUDevice }).wgpu;
  const rows = run.scenes.parallax ? await measure(device, gpu, run, run.scenes.parallax) : [];
  return { adapter: `${gpu.adapterInfo.vendor} ${gpu.adapterInfo.architecture}`, size: run.size, rows };
});
