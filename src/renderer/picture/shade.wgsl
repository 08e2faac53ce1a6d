#include "forest/canopy.wgsl"
#include "material/ground_material.wgsl"

var sceneDepth: texture_depth_2d;
var sceneSurfaces: texture_2d<u32>;
var shaded: texture_storage_2d<rgba16float, write>;

fn shade(surface: Surface) -> vec3f {
  let sun = max(dot(surface.normal, normalize(vec3f(-0.5, 0.7, 0.5))), 0.0);
  return surface.albedo * (3.0 * sun + surface.occlusion) / kPi;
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
  var color = vec3f(0.35, 0.53, 0.81);
  var ground = GroundPoint();
  let onGround = words.y == 0u && depth > 0.0;
  if words.y != 0u {
    color = shade(unpackSurface(words));
  } else if onGround {
    let footprint = length(position) / view.focal;
    ground = groundAt(position.xz, footprint);
    var surface = groundMaterial(pixel, position, ground, vec3f()).surface;
#if TERRAIN_DEBUG
    surface.albedo = terrainDebugColor(surface.albedo, position, footprint);
#endif
    color = shade(surface);
  }
  let canopy = canopyAt(pixel, onGround, position, ground);
  if canopy.coverage > 0.0 { color = mix(color, shade(canopy.surface), canopy.coverage); }
  textureStore(shaded, pixel, vec4f(color, canopy.coverage));
}
