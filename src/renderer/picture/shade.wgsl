#include "forest/canopy.wgsl"
#include "lighting/air.wgsl"
#include "lighting/shading.wgsl"
#include "material/ground_material.wgsl"

var sceneDepth: texture_depth_2d;
var sceneSurfaces: texture_2d<u32>;
var shaded: texture_storage_2d<rgba16float, write>;
var probe: texture_storage_2d<rgba32float, write>;

fn seen(surface: Surface, position: vec3f) -> vec3f {
  return throughHaze(shade(surface, -normalize(position), vec2f(1.0)), position, 1.0);
}

@compute @workgroup_size(8, 8)
fn shadePixel(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let depth = textureLoad(sceneDepth, pixel, 0);
  let position = positionAt(vec2f(pixel) + 0.5, max(depth, 1e-12));
  var words = vec2u();
#if SURFACES
  words = textureLoad(sceneSurfaces, pixel, 0).xy;
#endif
  var color = skyRadiance(normalize(position));
  var ground = GroundPoint();
  let onGround = words.y == 0u && depth > 0.0;
  if words.y != 0u {
    color = seen(unpackSurface(words), position);
  } else if onGround {
    let footprint = length(position) / view.focal;
    ground = groundAt(position.xz, footprint);
    var surface = groundMaterial(pixel, position, ground, vec3f()).surface;
#if TERRAIN_DEBUG
    surface.albedo = terrainDebugColor(surface.albedo, position, footprint);
#endif
    color = seen(surface, position);
  }
  let canopy = canopyAt(pixel, onGround, position, ground);
  if canopy.coverage > 0.0 { color = mix(color, seen(canopy.surface, canopy.position), canopy.coverage); }
  textureStore(shaded, pixel, vec4f(color, canopy.coverage));
#if PROBE
  let along = select(0.0, view.nearPlane / depth, depth > 0.0);
  let trees = select(vec2f(canopy.coverage, dot(canopy.position, view.forward)), vec2f(1.0, along), words.y != 0u);
  textureStore(probe, pixel, vec4f(along, trees, 0.0));
#endif
}
