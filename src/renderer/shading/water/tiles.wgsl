// Finds the tiles of the picture that may show water, and covers those with triangles.
#include "lighting/water/inland.wgsl"
#include "renderer/shading/buffers.wgsl"
#include "renderer/shading/water/water.layout.wgsl"

var<uniform> waterLayer: WaterUniform;
// Whether a tile is wet; and where all of it is too deep for a bed to show, how far the water lies above the eye.
var wetTiles: texture_2d<f32>;
const kNotDeep = -60000.0;

// The water before something at this depth, or within `margin` pixels of that.
fn waterNear(ray: vec3f, depth: f32, margin: f32) -> Flooding {
#if SEA
  let crossing = seaCrossing(ray);
  if weather.overWater > 0.0 && crossing < kNever && depth * crossing <= 1.02 * view.nearPlane && !staysDry(ray) {
    return Flooding(crossing, altitudeOf(ray * crossing) - altitudeOf(ray * min(alongOfDepth(depth), 1e6)), InlandWater());
  }
#endif
#if INLAND_WATER
  if depth > 0.0 { return floodingAlong(ray, alongOfDepth(depth), margin, 0.0); }
#endif
  return Flooding(kNever, 0.0, InlandWater());
}

// In metres; zero for an eye in the air.
fn depthOfEye() -> f32 {
#if SEA
  if weather.overWater < 0.0 && !staysDry(vec3f()) { return max(weather.underInland, -weather.overWater); }
#endif
  return weather.underInland;
}

// Tries one place in each row and column, since a far lake may be one row high. What slips between them lies beside a
// tile where it does not, and wetTileCorner takes in the neighbours.
@fragment
fn findWetTile(@builtin(position) at: vec4f) -> @location(0) vec4f {
  if depthOfEye() > 0.0 { return vec4f(1.0, kNotDeep, 0.0, 0.0); }
  var wet = false;
  var level = -kNotDeep;
  for (var row = 0u; row < kWaterTilePixels && (!wet || level > kNotDeep); row++) {
    let point = min(floor(at.xy) * f32(kWaterTilePixels) + vec2f(vec2u(5u * row % kWaterTilePixels, row)), vec2f(view.size) - 1.0) + 0.5;
    // Water may show through the gaps in a tree.
    let depths = vec2f(depthAt(point), depthAt(point + vec2f(3.0, 0.0)));
    let ray = pixelRay(point);
    let flooding = waterNear(ray, select(min(depths.x, depths.y), depths.x, depths.y == 0.0), 4.0);
    wet |= flooding.crossing < kNever;
    let deep = flooding.crossing < kNever && flooding.depth > kOpaqueDepth && flooding.water.halfWidth == 0.0 && flooding.water.outside <= 0.0;
    level = select(kNotDeep, min(level, altitudeOf(ray * flooding.crossing) - view.eye.y), deep);
  }
  return vec4f(f32(wet), level, 0.0, 0.0);
}

// Whether the ground at this point of the picture and drawn position lies under water that hides it.
fn isHiddenBed(point: vec2f, position: vec3f) -> bool {
  let level = textureSampleLevel(wetTiles, lightSampler, point / vec2f(textureDimensions(wetTiles) * kWaterTilePixels), 0.0).y;
  return altitudeOf(position) - view.eye.y < level - 0.5 * kOpaqueDepth;
}

// Six for each tile. Those of a dry one coincide.
@vertex
fn wetTileCorner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  let tiles = textureDimensions(wetTiles);
  let tile = vec2f(vec2u(index / 6u % tiles.x, index / 6u / tiles.x));
  // Four filtered reads reach the nine around it.
  let low = tile / vec2f(tiles);
  let high = (tile + 1.0) / vec2f(tiles);
  let wet = textureSampleLevel(wetTiles, lightSampler, low, 0.0).x + textureSampleLevel(wetTiles, lightSampler, vec2f(low.x, high.y), 0.0).x +
            textureSampleLevel(wetTiles, lightSampler, high, 0.0).x + textureSampleLevel(wetTiles, lightSampler, vec2f(high.x, low.y), 0.0).x;
  let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u));
  let share = (tile + corner * f32(wet > 0.1)) * f32(kWaterTilePixels) / vec2f(view.size);
  return vec4f(vec2f(2.0, -2.0) * (share - 0.5), 0.0, 1.0);
}
