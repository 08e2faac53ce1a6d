// Which layers lie where, without reading their maps. It needs the flag GROUND_LAYERS, which is set unless the ground
// is plain. GROUND_VARIED is set unless there is one layer with no variation. Functions that share a name with one in
// world/ground/coverage.h are its twins.
#include "lighting/season.wgsl"
#include "material/ground.layout.wgsl"
#include "material/painted.wgsl"
#include "material/shore.wgsl"
#include "material/sward.wgsl"

var<uniform> groundLayers: GroundLayers;
var groundNoiseMap: texture_2d<f32>;
var groundNoiseSampler: sampler;

struct GroundNoise {
  slope: f32,
  altitude: f32,
  mask: f32,
  brightness: f32,
  hue: f32,
  fine: vec4f,
  middle: vec4f,
}

// `octave` is the logarithm of the footprint. The sampler takes the nearest mip.
fn groundNoiseOfScale(scale: u32, offset: vec2f, octave: f32, warp: vec4f) -> vec4f {
  let placement = groundLayers.noiseScales[scale];
  let mip = octave + placement.w;
  // Beyond this, its broadest features are smaller than a pixel.
  let visible = saturate(3.0 - 0.5 * mip);
  if scale == 2u && visible == 0.0 { return vec4f(); }
  let uv = placement.xy + offset * placement.z + 0.2 * warp.zw;
  return visible * textureSampleLevel(groundNoiseMap, groundNoiseSampler, uv, mip);
}

fn groundNoise(offset: vec2f, normal: vec3f, footprint: f32) -> GroundNoise {
  let octave = log2(footprint);
  let broad = groundNoiseOfScale(0u, offset, octave, vec4f());
  let middle = groundNoiseOfScale(1u, offset, octave, broad);
  // Seen from above, it would be stretched on a cliff.
  let fine = groundNoiseOfScale(2u, offset, octave, middle) * normal.y;
  return GroundNoise(0.5 * broad.x + 0.9 * middle.x + 0.6 * fine.x,
                     0.9 * broad.y + 0.7 * middle.y + 0.3 * fine.y,
                     0.5 * middle.x + fine.x,
                     0.5 * broad.z + 0.7 * middle.z + 0.8 * fine.z,
                     0.7 * broad.w + 0.7 * middle.w + 0.6 * fine.w, fine, middle);
}

// What the rules ask of a place.
struct GroundPlace {
  masks: StackPlace,
  // In degrees.
  slope: f32,
  altitude: f32,
  noise: GroundNoise,
}

// These two are of the four layers of a quad.
fn ruleCoverage(number: u32, place: GroundPlace) -> vec4f {
  let scales = &groundLayers.quads[number].rampScales;
  let biases = &groundLayers.quads[number].rampBiases;
  let wander = 3.0 * vec2f(place.noise.slope, place.noise.altitude);
  return saturate(place.slope * (*scales)[0] + (*biases)[0] + wander.x) *
         saturate(place.slope * (*scales)[1] + (*biases)[1] - wander.x) *
         saturate(place.altitude * (*scales)[2] + (*biases)[2] + wander.y) *
         saturate(place.altitude * (*scales)[3] + (*biases)[3] - wander.y);
}

fn maskCoverage(number: u32, place: GroundPlace) -> vec4f {
  let quad = &groundLayers.quads[number];
  let groups = (*quad).maskGroups;
  if groups.x < 0 { return vec4f(1.0); }
  var mask = (*quad).unmasked + (*quad).maskPicks[0] * groundMasksAt(place.masks, groups.x);
  if groups.y >= 0 { mask += (*quad).maskPicks[1] * groundMasksAt(place.masks, groups.y); }
  if groups.z >= 0 { mask += (*quad).maskPicks[2] * groundMasksAt(place.masks, groups.z); }
  if groups.w >= 0 { mask += (*quad).maskPicks[3] * groundMasksAt(place.masks, groups.w); }
  let frayed = mask + (*quad).fraying * place.noise.mask * mask * (1.0 - mask);
  return saturate(0.5 + (*quad).sharpening * (frayed - 0.5));
}

fn groundTint(variation: f32, noise: GroundNoise) -> vec3f {
  return exp2(variation * (0.45 * noise.brightness + vec3f(0.24, 0.04, 0.0) * noise.hue));
}

// The layers so far, from the top down.
struct LayerSums {
  uncovered: f32,
  // As the columns of a LayerQuad.
  color: vec4f,
  traits: vec4f,
  // The three largest shares, each with its layer's number in its lowest bits.
  leaders: vec3u,
}

fn withLeader(leaders: vec3u, share: f32, layer: u32) -> vec3u {
  let key = (bitcast<u32>(share) & 0xfffffff0u) | layer;
  return max(leaders, vec3u(key, min(leaders.xy, vec2u(key))));
}

fn addQuad(sums: ptr<function, LayerSums>, number: u32, place: GroundPlace) {
  if groundLayers.count <= 4u * number { return; }
  let coverage = ruleCoverage(number, place) * maskCoverage(number, place);
  var left = vec4f((*sums).uncovered);
  left.z = left.w - left.w * coverage.w;
  left.y = left.z - left.z * coverage.z;
  left.x = left.y - left.y * coverage.y;
  let shares = left * coverage;
  (*sums).uncovered = left.x - shares.x;
  (*sums).color += groundLayers.quads[number].colors * shares;
  (*sums).traits += groundLayers.quads[number].traits * shares;
  let first = 4u * number;
  let lower = withLeader(withLeader((*sums).leaders, shares.x, first), shares.y, first + 1u);
  (*sums).leaders = withLeader(withLeader(lower, shares.z, first + 2u), shares.w, first + 3u);
}

fn addLayer(sums: ptr<function, LayerSums>, layer: u32, share: f32) {
  (*sums).uncovered = max((*sums).uncovered - share, 0.0);
  (*sums).color += groundLayers.quads[layer / 4u].colors[layer % 4u] * share;
  (*sums).traits += groundLayers.quads[layer / 4u].traits[layer % 4u] * share;
  (*sums).leaders = withLeader((*sums).leaders, share, layer);
}

// The layers at a point, and their means weighted by their shares.
struct GroundMix {
  // The layers with the largest shares.
  shown: GroundChoice,
  // The ground's colour from afar.
  color: vec3f,
  roughness: f32,
  flatness: f32,
  // The density of grass, and of stones, from 0 to 1.
  cover: vec2f,
}

// For any shader stage. It leaves out roads. `offset` and `footprint` are as for groundAt.
fn groundMixAt(offset: vec2f, ground: GroundPoint, footprint: f32) -> GroundMix {
#if GROUND_VARIED
  let place = GroundPlace(stackPlace(groundStacks.masks, offset, footprint), degrees(quickAcos(ground.normal.y)),
                          ground.altitude, groundNoise(offset, ground.normal, footprint));
  var sums = LayerSums(1.0, vec4f(), vec4f(), vec3u());
#if EDITS
  let edited = editsAt(offset, footprint);
  if (edited.entry.z | edited.entry.w) != 0u {
    let painted = paintAt(edited, footprint);
    let shares = painted.weights / max(painted.weights.x + painted.weights.y + painted.weights.z, 1.0);
    if shares.x > 0.0 { addLayer(&sums, painted.ids.x, shares.x); }
    if shares.y > 0.0 { addLayer(&sums, painted.ids.y, shares.y); }
    if shares.z > 0.0 { addLayer(&sums, painted.ids.z, shares.z); }
  }
#endif
  let shore = shoreAt(offset, ground.altitude, groundLayers.seaLevel, footprint);
  let lining = vec2u(groundLayers.shoreLayers);
  if shore.x > 0.0 && groundLayers.shoreLayers.x >= 0 {
    let share = shore.x * sums.uncovered;
    let gentle = select(gentleShare(place.slope), 0.0, lining.x == lining.y);
    if gentle < 1.0 { addLayer(&sums, lining.x, share - share * gentle); }
    if gentle > 0.0 { addLayer(&sums, lining.y, share * gentle); }
  }
  addQuad(&sums, 3u, place);
  addQuad(&sums, 2u, place);
  addQuad(&sums, 1u, place);
  addQuad(&sums, 0u, place);
  let shown = GroundChoice(sums.leaders & vec3u(15u), bitcast<vec3f>(sums.leaders & vec3u(0xfffffff0u)));
  var sward = Sward(sums.color.rgb * groundTint(sums.traits.y, place.noise) * (1.0 - kWetDarkening * shore.y), sums.traits.zw);
#if SWARD
  sward = patched(sward, sums.traits.y * place.noise.fine, sums.traits.y * place.noise.middle);
#endif
#if SEASONS
  sward.color = grassInSeason(sward.color, saturate(2.0 * sums.traits.z));
#endif
  return GroundMix(shown, sward.color, sums.color.a, sums.traits.x, sward.cover);
#else
  let color = groundLayers.quads[0].colors[0];
  let traits = groundLayers.quads[0].traits[0];
  return GroundMix(onlyChoice(), color.rgb, color.a, traits.x, traits.zw);
#endif
}
