// Trees in a shadow map: each is the card of the tile that faces the sun, with the depth of what it shows.
#include "forest/card_record.wgsl"
#include "forest/visibility.wgsl"

// What the round of culling left in visiblePages. An instance is one page.
var<storage> casterPages: array<u32>;

struct ShadowCard {
  @builtin(position) position: vec4f,
  // Then its place on the card in shadow texels, which anchors the dither to the tree.
  @location(0) uvAndTexel: vec4f,
  // The depth that the model's radius spans, the mip, and what the season leaves of its cover; and the tree's lot.
  @location(1) @interpolate(flat) depthAndMip: vec3f,
  @location(2) @interpolate(flat) lot: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ShadowCard {
  let page = casterPages[instance];
  let tree = treeAt(page * kPageTrees + index / 4u);
  let tooSmall = forest.species[tree.species].size * tree.scale < 1.5 * cullRound.metresPerTexel;
  if index / 4u >= treePages[page].count || tooSmall || !treeShows(tree) { return ShadowCard(kNowhere, vec4f(), vec3f(), 0u); }
  let turn = turnOf(tree);
  let toSun = unturned(leaned(forest.toSun, -tree.lean), turn);
  let metresPerTexel = cullRound.metresPerTexel / tree.scale;
  let tile = impostorTile(tree.species, toSun, metresPerTexel);
  let point = select(tile.bounds.xy, tile.bounds.zw, isFarCorner(index));
  let corner = onCard(tree, turn, tile.centre + tile.right * point.x + tile.up * point.y);
  let clip = cullRound.shadowClip * vec4f(corner, 1.0);
  let depthPerRadius = (cullRound.shadowClip * vec4f(forest.toSun, 0.0)).z * atlases.species[tree.species].radius * tree.scale;
  // Trees nearer to the sun than the map reaches still shade all of it.
  return ShadowCard(vec4f(clip.xy, saturate(clip.z), 1.0), vec4f(impostorUv(tile, point), point / metresPerTexel),
                    vec3f(depthPerRadius, round(tile.mip), coverInSeason(forest.species[tree.species].autumn)), tree.lot);
}

@fragment
fn fragment(in: ShadowCard) -> @builtin(frag_depth) f32 {
  let texel = vec2f(floor(in.uvAndTexel.zw));
  let threshold = fract(dot(texel, kDitherSteps) + unitFromHash(in.lot));
  if textureSampleLevel(atlasCoverage, wholeMipSampler, in.uvAndTexel.xy, in.depthAndMip.y).a * in.depthAndMip.z <= 0.02 + 0.96 * threshold {
    discard;
    return 0.0;
  }
  let depth = textureSampleLevel(atlasShapes, wholeMipSampler, in.uvAndTexel.xy, in.depthAndMip.y).x * 2.0 - 1.0;
  return saturate(in.position.z + depth * in.depthAndMip.x);
}
