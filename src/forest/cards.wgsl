// Trees as impostor cards: blended ones, small ones of one tile, and those that cast shadows. With CARD_DEPTH, blended
// cards write the depth of what they show, which shadows need, though it keeps the GPU from skipping hidden pixels.
#include "forest/sorted.wgsl"
#include "forest/visibility.wgsl"
#include "impostor/card.wgsl"

const kNowhere = vec4f(0.0, 0.0, -1.0, 1.0);

// The faintest coverage is too coarsely stored to give a colour, and the fullest should leave no holes.
fn cardThreshold(pixel: vec2u, lot: u32) -> f32 {
  return 0.03 + 0.94 * coverageThreshold(pixel, lot);
}

fn drawnCorner(tree: Tree, turn: vec2f, inModel: vec3f) -> vec3f {
  return tree.origin + (turned(inModel, turn) + swayOf(tree) * max(inModel.y, 0.0) * 0.8) * tree.scale;
}

// Moves a corner along its ray, as far as `metres` moves the middle of the card.
fn broughtNearer(position: vec3f, metres: f32, distance: f32) -> vec4f {
  return view.clipFromWorld * vec4f(position * max(1.0 - metres / distance, 0.5), 1.0);
}

struct BlendedCard {
  @builtin(position) position: vec4f,
  @location(0) ray0: vec4f,
  @location(1) ray1: vec4f,
  @location(2) ray2: vec4f,
  @location(3) @interpolate(flat) middles01: vec4f,
  @location(4) @interpolate(flat) middle2AndLimit: vec4f,
  @location(5) @interpolate(flat) weightsAndMip: vec4f,
  @location(6) @interpolate(flat) mirrorAndRadius: vec4f,
  // Its turn as two half floats; its tint and fade; its lot; and the share of its distance that a model metre is.
  @location(7) @interpolate(flat) tree: vec4u,
}

@vertex
fn blendedVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) batch: u32) -> BlendedCard {
  let place = batch * kCardBatch + vertex / kCardCorners;
#if EVERY_TREE
  let sorted = SortedTree(treeAt(place), 0.0, place % kPageTrees < treePages[place / kPageTrees].count);
#else
  let sorted = sortedTree(0u, kCardBins, place);
#endif
  let tree = sorted.tree;
  let turn = turnOf(tree);
  let centre = treeCentre(tree);
  let distance = length(centre);
  // Beside a tree, a card that leant towards the eye would lift the trunk off the ground.
  let toEye = normalize(-vec3f(centre.x + 1e-4, select(centre.y, max(tree.origin.y, 0.0), centre.y > 0.0), centre.z));
  let corner = impostorCardCorner(tree.species, vertex % kCardCorners, unturned(toEye, turn),
                                  distance / tree.scale, distance / (view.focal * tree.scale));
#if CARD_DEPTH
  let lead = 0.0;
#else
  let lead = cardLead(tree);
#endif
  let position = broughtNearer(drawnCorner(tree, turn, corner.position), lead, distance);
  let card = corner.varyings;
  return BlendedCard(select(kNowhere, position, sorted.present && distance <= forest.species[tree.species].reach),
                     card.ray0, card.ray1, card.ray2, card.middles01, card.middle2AndLimit, card.weightsAndMip,
                     card.mirrorAndRadius,
                     vec4u(pack2x16float(turn), pack4x8unorm(vec4f(tree.tint * (128.0 / 255.0), sorted.fade)), tree.lot,
                           bitcast<u32>(tree.scale / distance)));
}

struct CardPixel {
  @location(0) surface: vec2u,
#if CARD_DEPTH
  @builtin(frag_depth) depth: f32,
#endif
}

@fragment
fn blendedFragment(in: BlendedCard) -> CardPixel {
  let card = CardVaryings(in.ray0, in.ray1, in.ray2, in.middles01, in.middle2AndLimit, in.weightsAndMip, in.mirrorAndRadius);
  let hit = traceCard(card);
  let pixel = vec2u(in.position.xy);
  let tintAndFade = unpack4x8unorm(in.tree.y);
  var out: CardPixel;
  if hit.color.a < cardThreshold(pixel, in.tree.z) || dither(pixel) < tintAndFade.a {
    discard;
  } else {
    out.surface = packSurface(dressed(cardSurface(card, hit), unpack2x16float(in.tree.x), tintAndFade.rgb * (255.0 / 128.0)));
  }
#if CARD_DEPTH
  out.depth = in.position.z / max(1.0 - hit.depth * bitcast<f32>(in.tree.w), 0.25);
#endif
  return out;
}

fn quadPoint(tile: ImpostorTile, vertex: u32) -> vec2f {
  return select(tile.bounds.xy, tile.bounds.zw, ((vec2u(vertex + 1u, vertex) >> vec2u(1u)) & vec2u(1u)) == vec2u(1u));
}

struct SmallCard {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) turnAndFinish: vec4f,
  @location(2) @interpolate(flat) tintAndMip: vec4f,
  @location(3) @interpolate(flat) mirror: vec3f,
  @location(4) @interpolate(flat) lot: u32,
}

@vertex
fn smallVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) batch: u32) -> SmallCard {
  let sorted = sortedTree(kCardBins, kCardBins, batch * kCardBatch + vertex / 4u);
  let tree = sorted.tree;
  let turn = turnOf(tree);
  let centre = treeCentre(tree);
  let distance = length(centre);
  let tile = impostorTile(tree.species, unturned(-centre / distance, turn), distance / (view.focal * tree.scale));
  let point = clamp(quadPoint(tile, vertex), -abs(tile.limit / tile.uvPerMetre), abs(tile.limit / tile.uvPerMetre));
  let corner = drawnCorner(tree, turn, tile.centre + tile.right * point.x + tile.up * point.y);
  return SmallCard(select(kNowhere, broughtNearer(corner, cardLead(tree), distance), sorted.present),
                   impostorUv(tile, point), vec4f(turn, tile.finish), vec4f(tree.tint, tile.mip), tile.mirror, tree.lot);
}

@fragment
fn smallFragment(in: SmallCard) -> @location(0) vec2u {
  let color = impostorColor(in.uv, in.tintAndMip.w);
  var words = vec2u();
  if color.a < cardThreshold(vec2u(in.position.xy), in.lot) {
    discard;
  } else {
    let surface = impostorSurface(color, in.uv, in.tintAndMip.w, in.turnAndFinish.zw, in.mirror);
    words = packSurface(dressed(surface, in.turnAndFinish.xy, in.tintAndMip.rgb));
  }
  return words;
}

struct ShadowCard {
  @builtin(position) position: vec4f,
  // Then its place on the card in shadow texels, which anchors the dither to the tree.
  @location(0) uvAndTexel: vec4f,
  // The depth that the model's radius spans, the mip, and the tree's lot.
  @location(1) @interpolate(flat) depthAndMip: vec2f,
  @location(2) @interpolate(flat) lot: u32,
}

@vertex
fn shadowVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) batch: u32) -> ShadowCard {
  let sorted = sortedTree(kCardBins, kCardBins, batch * kCardBatch + vertex / 4u);
  let tree = sorted.tree;
  let turn = turnOf(tree);
  let toSun = unturned(cullRound.toSun, turn);
  let metresPerTexel = cullRound.metresPerTexel / tree.scale;
  let tile = impostorTile(tree.species, toSun, metresPerTexel);
  let point = clamp(quadPoint(tile, vertex), -abs(tile.limit / tile.uvPerMetre), abs(tile.limit / tile.uvPerMetre));
  let corner = drawnCorner(tree, turn, tile.centre + tile.right * point.x + tile.up * point.y);
  let clip = cullRound.shadowClip * vec4f(corner, 1.0);
  let depthPerRadius = (cullRound.shadowClip * vec4f(cullRound.toSun, 0.0)).z * atlases.species[tree.species].radius * tree.scale;
  // Trees nearer to the sun than the map reaches still shade all of it.
  return ShadowCard(select(kNowhere, vec4f(clip.xy, saturate(clip.z), 1.0), sorted.present),
                    vec4f(impostorUv(tile, point), point / metresPerTexel), vec2f(depthPerRadius, tile.mip), tree.lot);
}

@fragment
fn shadowFragment(in: ShadowCard) -> @builtin(frag_depth) f32 {
  let texel = vec2f(floor(in.uvAndTexel.zw));
  let threshold = fract(dot(texel, vec2f(0.7548777, 0.5698403)) + unitFromHash(in.lot));
  if impostorColor(in.uvAndTexel.xy, in.depthAndMip.y).a <= 0.02 + 0.96 * threshold { discard; }
  let depth = textureSampleLevel(atlasShapes, atlasSampler, in.uvAndTexel.xy, in.depthAndMip.y).x * 2.0 - 1.0;
  return saturate(in.position.z + depth * in.depthAndMip.x);
}
