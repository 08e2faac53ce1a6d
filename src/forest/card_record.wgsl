// What a card leaves in the surface buffer. Cards lie many deep, so they read only their coverage, and the rest of the
// atlas is read once for each pixel, when it is shaded. The first word holds the texture coordinates, and the second
// the card's looks.
#include "forest/tree.wgsl"
#include "impostor/atlas.wgsl"

// Reads one mip, at half the cost of two.
var wholeMipSampler: sampler;

// Where the parts of the looks start: yaw, tint, spread and radius; then mip, lead, and whether it is mirrored.
const kLookShifts = vec4u(0u, 5u, 10u, 15u);
const kLookMasks = vec4u(31u, 31u, 31u, 255u);
// With SEASONS, the spread's lowest two bits hold the species' autumn.
const kAutumnShift = 10u;
const kMipShift = 23u;
const kLeadShift = 26u;
// In place of a mip: the first, magnified.
const kMagnifiedMip = 7u;
const kMirroredBit = 1u << 28u;
const kRadiusStepsPerOctave = 20.0;
const kSmallestRadiusOctave = -4.0;
// In radii.
const kLeadStep = 0.15;

// A flat card through a tree's middle would cut into the ground, so it is drawn this many steps nearer.
fn leadSteps(tree: Tree) -> f32 {
  return clamp(round(0.6 * forest.species[tree.species].radius / (kLeadStep * atlases.species[tree.species].radius)), 1.0, 4.0);
}

// The factor on a card's positions that brings it nearer by its lead, and leaves it where it is on screen.
fn leadFactor(tree: Tree, distance: f32) -> f32 {
  return max(1.0 - leadSteps(tree) * kLeadStep * atlases.species[tree.species].radius * tree.scale / distance, 0.5);
}

// See withSunSpread.
fn treeSunSpread(tree: Tree) -> f32 {
  return impostorSunSpread(tree.species, -normalize(treeCentre(tree)), forest.toSun, metresPerPixelOf(tree));
}

// Takes the mip as atlasFilter gives it.
fn cardLooks(tree: Tree, exactMip: f32, mirrored: bool) -> u32 {
  // Anti-aliasing averages the two nearest over frames.
  let lot = select(0.999 * fract(forest.phases.x + unitFromHash(tree.lot << 3u)), 0.5, view.noiseSeed == 0u);
  let species = &atlases.species[tree.species];
  // Only what has leaves is known to be grainy: a rock may well be smooth.
  let magnified = (*species).finish.y > 0.01 && metresPerPixelOf(tree) * (*species).texelsPerMetre < 0.45 + 0.2 * unitFromHash(tree.lot << 5u);
  let mip = select(min(u32(exactMip + lot), kMagnifiedMip - 1u), kMagnifiedMip, magnified);
  let radius = (log2(atlases.species[tree.species].radius * tree.scale) - kSmallestRadiusOctave) * kRadiusStepsPerOctave;
  let parts = vec4f(tree.yaw * (16.0 / kPi), 15.0 + 15.0 * sign(tree.tint) * sqrt(saturate(abs(tree.tint))),
                    31.0 * sqrt(saturate(treeSunSpread(tree))), clamp(radius, 0.0, 255.0));
  var bits = (roundedBits(parts) & kLookMasks) << kLookShifts;
#if SEASONS
  bits.z = (bits.z & (28u << kAutumnShift)) | (forest.species[tree.species].autumn << kAutumnShift);
#endif
  return bits.x | bits.y | bits.z | bits.w | (mip << kMipShift) | (u32(leadSteps(tree) - 1.0) << kLeadShift) |
         select(0u, kMirroredBit, mirrored) | (kCardKind << kKindShift);
}

fn autumnOfLooks(looks: u32) -> u32 {
  return (looks >> kAutumnShift) & 3u;
}

fn isMagnified(looks: u32) -> bool {
  return ((looks >> kMipShift) & 7u) == kMagnifiedMip;
}

fn mipOfLooks(looks: u32) -> f32 {
  return select(floatsOfBits(vec4u((looks >> kMipShift) & 7u)).x, 0.0, isMagnified(looks));
}

// A magnified tile has lost the needles and leaves that made its partial coverage. This noise, from 0 to 1, stands in
// for them. It lies still on the tile, in slanted cells of about half a texel.
fn leafNoise(uv: vec2f) -> f32 {
  let texel = uv * forest.atlasTexels;
  let cell = roundedBits(vec4f(1.5 * texel.x + 0.9 * texel.y, 1.5 * texel.y - 0.9 * texel.x + 16384.0, 0.0, 0.0)).xy;
  let mixed = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
  return bitcast<f32>((((mixed ^ (mixed >> 15u)) * 0x846ca68bu) >> 9u) | 0x3f800000u) - 1.0;
}

// A threshold for a card's coverage of the pixel at `at`. Trees behind each other need different ones, or they would
// not add up.
fn coverageThreshold(at: vec2f, looks: u32) -> f32 {
  let own = bitcast<f32>((((looks & 1023u) * 0x9e3779b9u) >> 9u) | 0x3f800000u);
  return fract(dot(at.yx, kDitherSteps) + forest.phases.y + own);
}

// Fainter coverage is too coarsely stored to give a colour.
const kFaintestCoverage = 0.012;

struct CardTexel {
  surface: Surface,
  // How many metres nearer to the eye than the depth buffer says it lies.
  nearer: f32,
}

fn unpackCard(words: vec2u, toEye: vec3f) -> CardTexel {
  let uv = unpack2x16unorm(words.x);
  let mip = mipOfLooks(words.y);
  let color = textureSampleLevel(atlasColors, wholeMipSampler, uv, mip);
  let normal = textureSampleLevel(atlasNormals, wholeMipSampler, uv, mip);
  let shape = textureSampleLevel(atlasShapes, wholeMipSampler, uv, mip);

  let parts = floatsOfBits((vec4u(words.y) >> kLookShifts) & kLookMasks);
  let yaw = parts.x * (kPi / 16.0);
  let turn = vec2f(cos(yaw), sin(yaw));
  let tint = parts.y * (1.0 / 15.0) - 1.0;
  let mirror = select(vec3f(0.0), unturned(toEye, turn), (words.y & kMirroredBit) != 0u);
  var albedo = color.rgb;
#if SEASONS
  albedo = mix(albedo, crownInSeason(albedo, autumnOfLooks(words.y), tint * abs(tint)), saturate(5.0 * shape.z));
#endif
  var surface = dressed(surfaceFromAtlas(albedo, normal, shape.yz, mirror), turn, tint * abs(tint));
  if isMagnified(words.y) { surface.albedo *= 1.0 + 0.9 * saturate(10.0 * shape.z) * (fract(7.0 * leafNoise(uv)) - 0.5); }
  let lead = kLeadStep * (floatsOfBits(vec4u((words.y >> kLeadShift) & 3u)).x + 1.0);
  return CardTexel(withSunSpread(surface, forest.toSun, parts.z * parts.z * (1.0 / (31.0 * 31.0))),
                   (2.0 * shape.x - 1.0 - lead) * exp2(parts.w * (1.0 / kRadiusStepsPerOctave) + kSmallestRadiusOctave));
}
