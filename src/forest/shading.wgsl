// What the shading pass needs of the forest: the trees that cover part of a pixel, and the shade among them.
#include "forest/layer.wgsl"
#include "lighting/shadow/horizon.wgsl"

var treeLayer: texture_2d_array<u32>;
var<storage> pixelWoods: array<u32>;

// Looking along the sun's rays, what the eye can see is what the sun can.
fn hotSpot(position: vec3f) -> f32 {
  return exp(-4.0 * length(sceneLight.toSun + normalize(position)));
}

// A crown shades its own leaves from the sun about as it does from the sky, too finely for any shadow map. Dimming the
// albedo and raising the occlusion takes that much from the sun alone.
fn selfShaded(surface: Surface, position: vec3f) -> Surface {
#if SHADOWS
  let leafy = saturate(10.0 * surface.translucency) * (1.0 - hotSpot(position));
  let sunlit = mix(1.0, sqrt(clamp(surface.occlusion, 0.1, 1.0)), leafy);
  return Surface(surface.albedo * sunlit, surface.normal, surface.roughness, surface.occlusion / sunlit, surface.translucency);
#else
  return surface;
#endif
}

fn canopyAt(pixel: vec2u) -> Canopy {
  var canopy = Canopy();
#if FOREST
  let extent = textureLoad(treeLayer, pixel, 0, 0).x;
  if layerCoverage(extent) > 0.0 {
    canopy = unpackLayer(pixel, extent, vec2u(textureLoad(treeLayer, pixel, 1, 0).x, textureLoad(treeLayer, pixel, 2, 0).x));
    canopy.surface = selfShaded(canopy.surface, canopy.position);
  }
#endif
  return canopy;
}

// The woods on a pixel's own ground, which are sharper than those of the horizon maps; or `otherwise`.
fn woodsIn(pixel: vec2u, otherwise: vec4f) -> vec4f {
#if FOREST
  let word = pixelWoods[pixel.y * view.size.x + pixel.x];
  if word != 0u { return unpackWoods(word); }
#endif
  return otherwise;
}

// The shares of sun (x) and sky (y) that reach a drawn position through the trees around it, on average. It stands
// in for the shadow maps beyond their reach.
fn lightAmongTrees(position: vec3f, aboveGround: f32, woods: vec4f) -> vec2f {
#if FOREST
  let overhead = smoothstep(0.0, 1.0, (1.15 * woods.w - aboveGround * woods.y) / (2.3 * woods.z + 1e-6));
  return exp(-overhead * vec2f(woods.x * (1.0 - hotSpot(position)), 1.3 * woods.y));
#else
  return vec2f(1.0);
#endif
}
