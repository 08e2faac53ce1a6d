// Draws the default export of `farfield bake` with three.js's WebGLRenderer. Copy this file into your project.
import * as THREE from 'three';

interface Atlas {
  convention: string;
  layout: string;
  normal_space: string;
  frames: number;
  center: [number, number, number];
  radius: number;
  images: Record<'albedo' | 'normal' | 'depth' | 'surface', string>;
}

const shared = /* glsl */ `
  uniform float frames;
  // For each tile: where the view ray meets its plane, from -1 to 1, and how far it moves for a radius of depth.
  varying vec4 rays[3];
  // For each tile: its column, its row and its weight.
  flat varying vec3 tiles[3];
  flat varying mat3 viewFromModel;
`;

const vertexFunctions = /* glsl */ `
  uniform vec4 sphere;

  mat3 axesFacing(vec3 toEye) {
    vec3 right = normalize(vec3(toEye.z + 1e-7, 0.0, -toEye.x));
    return mat3(right, cross(toEye, right), toEye);
  }

  void aimAtTile(int i, vec2 cell, float weight, vec3 point, vec3 toEye) {
    vec2 uv = cell / (frames - 1.0);
    vec2 level = vec2(uv.x - uv.y, uv.x + uv.y - 1.0);
    mat3 axes = axesFacing(normalize(vec3(level.x, 1.0 - abs(level.x) - abs(level.y), level.y)));
    vec3 ray = toEye * axes, start = point * axes;
    rays[i] = vec4(start.xy - start.z * ray.xy / ray.z, ray.xy / ray.z);
    tiles[i] = vec3(cell, weight);
  }

  vec3 cardCorner(mat4 modelView) {
    viewFromModel = mat3(modelView);
    vec3 toEye = normalize(isOrthographic ? inverse(modelView)[2].xyz : inverse(modelView)[3].xyz - sphere.xyz);
    vec3 point = axesFacing(toEye) * position;
    // The atlas has no views from below, so those look along level tiles.
    vec3 aim = normalize(vec3(toEye.x + 1e-7, max(toEye.y, 0.0), toEye.z));
    vec2 level = aim.xz / (abs(aim.x) + aim.y + abs(aim.z));
    vec2 place = clamp(vec2(level.y + level.x, level.y - level.x) * 0.5 + 0.5, 0.0, 1.0) * (frames - 1.0);
    vec2 cell = min(floor(place), frames - 2.0), f = place - cell;
    vec3 onCard = axesFacing(aim) * position;
    aimAtTile(0, cell, 1.0 - max(f.x, f.y), onCard, aim);
    aimAtTile(1, cell + (f.x > f.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)), abs(f.x - f.y), onCard, aim);
    aimAtTile(2, cell + 1.0, min(f.x, f.y), onCard, aim);
    return sphere.xyz + point * sphere.w;
  }
`;

const placeCard = /* glsl */ `
  #ifdef USE_INSTANCING
    vec3 transformed = cardCorner(modelViewMatrix * instanceMatrix);
  #else
    vec3 transformed = cardCorner(modelViewMatrix);
  #endif
`;

const fragmentFunctions = /* glsl */ `
  uniform float occlusion;
  uniform sampler2D albedoAtlas, normalAtlas, depthAtlas, surfaceAtlas;

  vec4 readTile(sampler2D atlas, int i, vec2 point) {
    vec2 scale = vec2(0.5, -0.5) / frames, uv = (tiles[i].xy + 0.5) / frames + clamp(point, -0.98, 0.98) * scale;
    return textureGrad(atlas, uv, 0.6 * dFdx(rays[i].xy) * scale, 0.6 * dFdy(rays[i].xy) * scale);
  }
`;

const mixTiles = /* glsl */ `
  vec4 mixedAlbedo = vec4(0.0);
  vec3 mixedNormal = vec3(0.0, 1e-6, 0.0), mixedSurface = vec3(0.0);
  for (int i = 0; i < 3; i++) {
    vec2 point = rays[i].xy;
    for (int pass = 0; pass < 2; pass++) point = rays[i].xy + rays[i].zw * (readTile(depthAtlas, i, point).r * 2.0 - 1.0);
    vec4 albedo = readTile(albedoAtlas, i, point);
    float weight = albedo.a * tiles[i].z;
    mixedAlbedo += vec4(albedo.rgb, 1.0) * weight;
    mixedNormal += (readTile(normalAtlas, i, point).xyz * 2.0 - 1.0) * weight;
    mixedSurface += readTile(surfaceAtlas, i, point).rgb * weight;
  }
  if (mixedAlbedo.a < 0.02) discard;
  diffuseColor *= vec4(mixedAlbedo.rgb / mixedAlbedo.a, mixedAlbedo.a);
  diffuseColor.rgb *= mix(1.0, mixedSurface.r / mixedAlbedo.a, occlusion);
`;

async function loadMap(url: URL, colorSpace: THREE.ColorSpace = THREE.NoColorSpace): Promise<{ value: THREE.Texture }> {
  return { value: Object.assign(await new THREE.TextureLoader().loadAsync(url.href), { colorSpace, flipY: false }) };
}

/**
 * A card that stands where the model would. Its geometry and material also serve an InstancedMesh.
 * `occlusion`, from 0 to 1, darkens the inside of a crown. At 0 the card is as bright as three.js draws the mesh.
 */
export async function loadImpostor(
  atlasJson: string,
  { occlusion = 0 } = {},
): Promise<{ impostor: THREE.Mesh; bounds: THREE.Sphere }> {
  const url = new URL(atlasJson, location.href);
  const atlas = (await (await fetch(url)).json()) as Atlas;
  if (atlas.convention !== 'farfield' || atlas.layout !== 'hemi-octahedral' || atlas.normal_space !== 'model') {
    throw new Error(`${url.href} must be baked with the default convention, layout and normals.`);
  }
  const [albedoAtlas, normalAtlas, depthAtlas, surfaceAtlas] = await Promise.all([
    loadMap(new URL(atlas.images.albedo, url), THREE.SRGBColorSpace),
    loadMap(new URL(atlas.images.normal, url)),
    loadMap(new URL(atlas.images.depth, url)),
    loadMap(new URL(atlas.images.surface, url)),
  ]);
  const shape = {
    frames: { value: atlas.frames },
    occlusion: { value: occlusion },
    sphere: { value: new THREE.Vector4(...atlas.center, atlas.radius) },
  };

  // Alpha picks the samples to cover. The blend keeps it out of the canvas, which the page would show through.
  const material = new THREE.MeshStandardMaterial({
    alphaToCoverage: true,
    blending: THREE.CustomBlending,
    blendSrc: THREE.OneFactor,
    blendDst: THREE.ZeroFactor,
    blendSrcAlpha: THREE.ZeroFactor,
    blendDstAlpha: THREE.OneFactor,
  });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, shape, { albedoAtlas, normalAtlas, depthAtlas, surfaceAtlas });
    shader.vertexShader = shared + vertexFunctions + shader.vertexShader.replace('#include <begin_vertex>', placeCard);
    shader.fragmentShader = (shared + fragmentFunctions + shader.fragmentShader)
      .replace('#include <map_fragment>', mixTiles)
      .replace('#include <roughnessmap_fragment>', 'float roughnessFactor = mixedSurface.g / mixedAlbedo.a;')
      .replace('#include <normal_fragment_maps>', 'normal = normalize(viewFromModel * mixedNormal);');
  };

  const bounds = new THREE.Sphere(new THREE.Vector3(...atlas.center), atlas.radius);
  const geometry = Object.assign(new THREE.PlaneGeometry(2, 2), { boundingSphere: bounds });
  return { impostor: new THREE.Mesh(geometry, material), bounds };
}
