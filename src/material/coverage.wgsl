// Which layers lie where, without reading their maps. It needs the flag GROUND_LAYERS, which is set unless the ground
// is plain. Functions that share a name with one in world/ground/coverage.h are its twins.
#include "material/ground.layout.wgsl"
#include "material/tiling.wgsl"
#include "terrain/ground.wgsl"

var<uniform> groundLayers: GroundLayers;
var groundNoiseMap: texture_2d<f32>;
var groundNoiseSampler: sampler;

struct GroundNoise {
  slope: f32,
  altitude: f32,
  mask: f32,
  brightness: f32,
  hue: f32,
  warp: vec2f,
}

fn groundNoiseOfScale(scale: u32, offset: vec2f, footprint: f32, warp: vec4f) -> vec4f {
  let placement = groundLayers.noiseScales[scale];
  let mip = log2(footprint * placement.z * 256.0);
  // Beyond this, its broadest features are smaller than a pixel.
  let visible = saturate(3.0 - 0.5 * mip);
  if visible == 0.0 { return vec4f(); }
  let uv = placement.xy + offset * placement.z + 0.2 * warp.zw;
  return visible * textureSampleLevel(groundNoiseMap, groundNoiseSampler, uv, round(max(mip, 0.0)));
}

fn groundNoise(offset: vec2f, normal: vec3f, footprint: f32) -> GroundNoise {
  let broad = groundNoiseOfScale(0u, offset, footprint, vec4f());
  let middle = groundNoiseOfScale(1u, offset, footprint, broad);
  // Seen from above, it would be stretched on a cliff.
  let fine = groundNoiseOfScale(2u, offset, footprint, middle) * normal.y;
  return GroundNoise(0.5 * broad.x + 0.9 * middle.x + 0.6 * fine.x,
                     0.9 * broad.y + 0.7 * middle.y + 0.3 * fine.y,
                     0.5 * middle.x + fine.x,
                     0.5 * broad.z + 0.7 * middle.z + 0.8 * fine.z,
                     0.7 * broad.w + 0.7 * middle.w + 0.6 * fine.w,
                     broad.xy);
}

fn ruleCoverage(scale: vec4f, bias: vec4f, slope: f32, altitude: f32, noise: GroundNoise) -> f32 {
  let wander = 3.0 * vec4f(noise.slope, -noise.slope, noise.altitude, -noise.altitude);
  let inside = saturate(vec4f(slope, slope, altitude, altitude) * scale + bias + wander);
  return inside.x * inside.y * inside.z * inside.w;
}

fn maskCoverage(mask: f32, border: f32, paving: bool, noise: GroundNoise) -> f32 {
  let frayed = mask + 1.5 * border * noise.mask * mask * (1.0 - mask);
  return saturate(select(frayed, 0.5 + 6.0 * (frayed - 0.5), paving));
}

fn groundTint(variation: f32, noise: GroundNoise) -> vec3f {
  return exp2(variation * (0.45 * noise.brightness + vec3f(0.24, 0.04, 0.0) * noise.hue));
}

// The layers at a point, and their means weighted by their shares.
struct GroundMix {
  // The three layers with the largest shares.
  shown: GroundChoice,
  // The ground's colour from afar is `color * tint`.
  color: vec3f,
  tint: vec3f,
  // The density of grass, and of stones, from 0 to 1.
  cover: vec2f,
  roughness: f32,
  flatness: f32,
  tileSize: f32,
  variation: f32,
  // Broad noise, to hide a repeat with.
  warp: vec2f,
}

fn addGroundShare(mixed: ptr<function, GroundMix>, index: u32, share: f32) {
  let layer = &groundLayers.layers[index];
  (*mixed).shown = offerChoice((*mixed).shown, index, share);
  (*mixed).color += share * (*layer).meanColor;
  (*mixed).cover += share * (*layer).cover;
  (*mixed).roughness += share * (*layer).meanRoughness;
  (*mixed).flatness += share * (*layer).flatness;
  (*mixed).tileSize += share * (*layer).tileSize;
  (*mixed).variation += share * (*layer).variation;
}

// For any shader stage. `offset` and `footprint` are as for groundAt.
fn groundMixAt(offset: vec2f, ground: GroundPoint, footprint: f32) -> GroundMix {
  var mixed = GroundMix();
  var uncovered = 1.0;
#if GROUND_NOISE
  let noise = groundNoise(offset, ground.normal, footprint);
#endif
#if GROUND_MIXED
  let slope = degrees(acos(min(ground.normal.y, 1.0)));
  var masks = vec4f();
  var maskGroup = -1;
  for (var index = groundLayers.count - 1u; index > 0u && uncovered > 0.0; index--) {
    let layer = &groundLayers.layers[index];
    var share = uncovered * ruleCoverage((*layer).rampScale, (*layer).rampBias, slope, ground.altitude, noise);
#if GROUND_MASKS
    let channel = (*layer).mask;
    if channel >= 0 && share > 0.0 {
      if (channel >> 2u) != maskGroup {
        maskGroup = channel >> 2u;
        masks = groundMasks(u32(maskGroup), offset, footprint);
      }
      share *= maskCoverage(masks[channel & 3], (*layer).border, (*layer).paving != 0u, noise);
    }
#endif
    if share > 0.0 { addGroundShare(&mixed, index, share); }
    uncovered -= share;
  }
#endif
  addGroundShare(&mixed, 0u, uncovered);
  mixed.tint = vec3f(1.0);
#if GROUND_NOISE
  mixed.tint = groundTint(mixed.variation, noise);
  mixed.warp = noise.warp;
#endif
  return mixed;
}
