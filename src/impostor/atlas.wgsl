// The atlases of an AtlasPool, and the cheapest way to draw from them: one tile. All is in the model's space, and
// works in any shader stage.
#include "impostor/tile_choice.wgsl"
#include "lighting/normal_spread.wgsl"

var<uniform> atlases: AtlasSpeciesTable;
var<storage> atlasTiles: array<AtlasTile>;
// Albedo and coverage; then normal and occlusion. They are padded; see padding.wgsl.
var atlasColors: texture_2d<f32>;
var atlasNormals: texture_2d<f32>;
// The first of those, for its alpha alone, which a software adapter reads far faster with no colours to decode.
var atlasCoverage: texture_2d<f32>;
// Depth, roughness and translucency, at half the size and padded.
var atlasShapes: texture_2d<f32>;
var atlasSampler: sampler;

// Bilinear filtering of texels this much finer than the pixels blurs as much as a pixel's own square does.
const kAtlasMipBias = -0.8;

// How to read one species at one size on screen.
struct AtlasFilter {
  mip: f32,
  // How far from a tile's middle, in texture coordinates, reads stay clear of its neighbours.
  limit: vec2f,
  // How many metres filtering spreads the outline by.
  spread: f32,
}

fn atlasFilter(species: AtlasSpecies, metresPerPixel: f32) -> AtlasFilter {
  let exact = clamp(log2(metresPerPixel * species.texelsPerMetre) + kAtlasMipBias, 0.0, species.lastMip);
  // Two mips would share the coarser one's limit, which in tiles of a few texels widens the outline.
  let mip = select(exact, round(exact), exact > species.lastMip - 2.0);
  let texel = exp2(ceil(mip)) / species.texelsPerMetre;
  return AtlasFilter(mip, species.halfTile * (1.0 - 0.5 * texel / species.radius), texel);
}

// The tile nearest to a view. The point (x, y) of its card, in metres, lies at centre + x * right + y * up.
struct ImpostorTile {
  centre: vec3f,
  right: vec3f,
  up: vec3f,
  // The left, bottom, right and top of what it shows. The card may be seen from its back.
  bounds: vec4f,
  // The texture coordinates of a point are uv + uvPerMetre * point, kept within `limit` of `uv`.
  uv: vec2f,
  uvPerMetre: vec2f,
  limit: vec2f,
  mip: f32,
  // For impostorSurface.
  finish: vec2f,
  mirror: vec3f,
}

fn impostorTile(speciesIndex: u32, toEye: vec3f, metresPerPixel: f32) -> ImpostorTile {
  let species = atlases.species[speciesIndex];
  let tile = atlasTiles[species.grid.firstTile + nearestTile(species.grid, toEye)];
  let reading = atlasFilter(species, metresPerPixel);
  let bounds = clamp(tile.bounds + vec4f(-1.0, -1.0, 1.0, 1.0) * reading.spread, vec4f(-species.radius),
                     vec4f(species.radius));
  return ImpostorTile(species.centre, tile.right, tile.up, bounds, tile.uv,
                      species.halfTile * vec2f(1.0, -1.0) / species.radius, reading.limit, reading.mip, species.finish,
                      select(vec3f(0.0), toEye, seenFromBehind(species.grid, toEye)));
}

fn impostorUv(tile: ImpostorTile, point: vec2f) -> vec2f {
  return tile.uv + clamp(point * tile.uvPerMetre, -tile.limit, tile.limit);
}

// Premultiplied. Alpha is the share of the pixel that the model covers.
fn impostorColor(uv: vec2f, mip: f32) -> vec4f {
  let color = textureSampleLevel(atlasColors, atlasSampler, uv, mip);
  return vec4f(color.rgb * color.a, color.a);
}

// `mirror` is the direction to the eye where the tiles show the model's far side, and otherwise zero. Seen from the
// other end, a leaf's normal is reversed, while that of a round trunk or rock is reflected.
fn surfaceFromAtlas(albedo: vec3f, stored: vec4f, finish: vec2f, mirror: vec3f) -> Surface {
  var normal = stored.xyz * 2.0 - 1.0;
  let across = 1.0 - 2.0 * saturate(finish.y * 10.0) * dot(mirror, mirror);
  normal = normal * across - mirror * ((1.0 + across) * dot(normal, mirror));
  return Surface(albedo, normal * inverseSqrt(max(dot(normal, normal), 1.0)), finish.x, stored.a, finish.y);
}

// `color` is impostorColor at the same place.
fn impostorSurface(color: vec4f, uv: vec2f, mip: f32, finish: vec2f, mirror: vec3f) -> Surface {
  return surfaceFromAtlas(color.rgb / max(color.a, 1e-6), textureSampleLevel(atlasNormals, atlasSampler, uv, mip), finish, mirror);
}

// For withSunSpread, which keeps an impostor as bright as its mesh under any sun. It holds for a whole tree.
fn impostorSunSpread(speciesIndex: u32, toEye: vec3f, toSun: vec3f, metresPerPixel: f32) -> f32 {
  let facing = select(toEye, -toEye, toEye.y < kLowestLevelView);
  let right = normalize(vec3f(facing.z + 1e-9, 0.0, -facing.x));
  let sun = toSun * mat3x3f(right, vec3f(0.0, 1.0, 0.0), vec3f(-right.z, 0.0, right.x));
  // Within 4 degrees of the elevation, in quarters of a right angle.
  let row = 4.0 * max(facing.y, 0.0) / (abs(facing.y) + length(facing.xz));
  let below = min(floor(row), 3.0);
  let first = speciesIndex * 10u + 2u * u32(below);
  let pixels = 2.0 * atlases.species[speciesIndex].radius / metresPerPixel;
  let farness = saturate(log2(kNearSpreadPixels / pixels) / log2(kNearSpreadPixels / kFarSpreadPixels));
  let spread = mix(mix(atlases.spreads[first], atlases.spreads[first + 1u], farness),
                   mix(atlases.spreads[first + 2u], atlases.spreads[first + 3u], farness), row - below);
  return max(dot(spread, vec4f(sun * sun, sun.y * sun.z)), 0.0);
}
