// The card of an impostor that is large on screen, in the model's space. By default it mixes three tiles, each
// reprojected along the view and shifted by its depth. IMPOSTOR_FOUR_TILES is the classic bilinear blend, and
// IMPOSTOR_ONE_TILE the classic card that holds still and snaps.
#include "impostor/atlas.wgsl"

// What a vertex shader hands on: the rays interpolated, and the rest flat.
struct CardVaryings {
  // Where the view ray meets each tile's plane, in texture coordinates from the tile's middle, and how far it moves
  // from there to the front of the bounding sphere. The classic cards have one ray, and their finish in the second.
  ray0: vec4f,
  ray1: vec4f,
  ray2: vec4f,
  middles01: vec4f,
  middle2AndLimit: vec4f,
  // The weights of the first two tiles, that of the third, and the mip. By default the third number is instead the mip
  // of the first guess at depth, plus the inverse of twice the slope for `firmedCoverage`.
  weightsAndMip: vec4f,
  mirrorAndRadius: vec4f,
}

struct CardCorner {
  position: vec3f,
  varyings: CardVaryings,
}

// Rays diverge no more than they would from this many radii away, since tiles hold nothing of what wider ones see.
const kNearestCardEye = 6.0;
// Steeper edges would show the shape of the texels.
const kMostSharpening = 3.0;

fn cornerSigns(corner: u32) -> vec2f {
  let quadrant = corner >> 1u;
  return vec2f(select(-1.0, 1.0, quadrant == 0u || quadrant == 3u), select(-1.0, 1.0, quadrant < 2u));
}

// A corner of the tile's octagon, grown by `margin` and kept within the tile.
fn outlineCorner(tile: AtlasTile, corner: u32, margin: vec2f, radius: f32) -> vec2f {
  let signs = cornerSigns(corner);
  let cuts = vec2f((vec2u(tile.cutWidths, tile.cutHeights) >> vec2u((corner >> 1u) * 8u)) & vec2u(255u));
  let onSide = ((corner + 1u) & 2u) == 0u;
  let cut = select(vec2f(cuts.x, 0.0), vec2f(0.0, cuts.y), onSide) * (2.0 * radius / 255.0);
  let point = select(tile.bounds.xy, tile.bounds.zw, signs > vec2f(0.0)) + signs * (margin - cut);
  return clamp(point, vec2f(-radius), vec2f(radius));
}

// How far a ray moves across a tile for each metre of depth.
fn slopeOnTile(tile: AtlasTile, toEye: vec3f) -> vec2f {
  let along = dot(toEye, cross(tile.right, tile.up));
  return vec2f(dot(toEye, tile.right), dot(toEye, tile.up)) / select(max(along, 0.4), min(along, -0.4), along < 0.0);
}

fn rayOnTile(species: AtlasSpecies, tile: AtlasTile, point: vec3f, toEye: vec3f) -> vec4f {
  let slope = slopeOnTile(tile, toEye);
  let onPlane = vec2f(dot(point, tile.right), dot(point, tile.up)) - slope * dot(point, cross(tile.right, tile.up));
  return vec4f(onPlane / species.radius, slope) * (species.halfTile * vec2f(1.0, -1.0)).xyxy;
}

// One of kCardCorners corners. `toEye` is the unit direction from the species's centre, and `distance` how far the
// eye is. The card must not be culled by its facing.
fn impostorCardCorner(speciesIndex: u32, corner: u32, toEye: vec3f, distance: f32, metresPerPixel: f32) -> CardCorner {
  let species = atlases.species[speciesIndex];
  let reading = atlasFilter(species, metresPerPixel);
  let behind = seenFromBehind(species.grid, toEye);
#if IMPOSTOR_ONE_TILE
  let choice = TileChoice(vec4u(nearestTile(species.grid, toEye)), vec4f(1.0, 0.0, 0.0, 0.0));
#elif IMPOSTOR_FOUR_TILES
  let choice = fourTiles(species.grid, toEye);
#else
  let choice = threeTiles(species.grid, toEye);
#endif
  let tile0 = atlasTiles[species.grid.firstTile + choice.tiles.x];
  let tile1 = atlasTiles[species.grid.firstTile + choice.tiles.y];
  let tile2 = atlasTiles[species.grid.firstTile + choice.tiles.z];
  var out: CardVaryings;
  out.middles01 = vec4f(tile0.uv, tile1.uv);
  out.middle2AndLimit = vec4f(tile2.uv, reading.limit);
  out.weightsAndMip = vec4f(choice.weights.xyz, reading.mip);
  out.mirrorAndRadius = vec4f(select(vec3f(0.0), toEye, behind), species.radius);

#if IMPOSTOR_ONE_TILE
  let place = outlineCorner(tile0, corner, vec2f(reading.spread), species.radius);
  let point = tile0.right * place.x + tile0.up * place.y;
  out.ray0 = vec4f(place / species.radius * species.halfTile * vec2f(1.0, -1.0), 0.0, 0.0);
  out.ray1 = species.finish.xyxy;
#elif IMPOSTOR_FOUR_TILES
  let facing = select(toEye, -toEye, behind);
  let right = normalize(vec3f(facing.z + 1e-9, 0.0, -facing.x));
  let signs = cornerSigns(corner);
  let point = (right * signs.x + cross(facing, right) * signs.y) * species.radius;
  out.ray0 = vec4f(signs * species.halfTile * vec2f(1.0, -1.0), 0.0, 0.0);
  out.ray1 = species.finish.xyxy;
#else
  let nearest = atlasTiles[species.grid.firstTile + heaviestOfThree(choice)];
  let eyeDistance = max(distance, kNearestCardEye * species.radius);
  let margin = (abs(slopeOnTile(nearest, toEye)) + 0.5 * species.radius / eyeDistance) * nearest.reach;
  let place = outlineCorner(nearest, corner, margin + reading.spread, species.radius);
  let onTile = nearest.right * place.x + nearest.up * place.y;
  let point = onTile - toEye * dot(onTile, toEye);
  let ray = toEye - point / eyeDistance;
  let magnification = clamp(1.0 / (metresPerPixel * species.texelsPerMetre), 1.0, kMostSharpening);
  out.weightsAndMip.z = min(round(reading.mip) + 2.0, species.lastMip) + 0.5 / mix(1.0, magnification, species.solidity);
  out.ray0 = rayOnTile(species, tile0, point, ray);
  out.ray1 = rayOnTile(species, tile1, point, ray);
  out.ray2 = rayOnTile(species, tile2, point, ray);
#endif
  return CardCorner(species.centre + point, out);
}

// What a pixel of a card shows, before the normals are read.
struct CardHit {
  // Premultiplied. Alpha is the share of the pixel that the model covers.
  color: vec4f,
  // What each tile adds to the colour; together 1.
  shares: vec4f,
  // How many metres nearer to the eye than the card the surface lies.
  depth: f32,
  finish: vec2f,
  uv01: vec4f,
  uv23: vec4f,
}

fn mixedNormals(hit: CardHit, mip: f32) -> vec4f {
  var sum = textureSampleLevel(atlasNormals, atlasSampler, hit.uv01.xy, mip);
#if !IMPOSTOR_ONE_TILE
  sum = sum * hit.shares.x + textureSampleLevel(atlasNormals, atlasSampler, hit.uv01.zw, mip) * hit.shares.y +
        textureSampleLevel(atlasNormals, atlasSampler, hit.uv23.xy, mip) * hit.shares.z;
#endif
#if IMPOSTOR_FOUR_TILES
  sum += textureSampleLevel(atlasNormals, atlasSampler, hit.uv23.zw, mip) * hit.shares.w;
#endif
  return sum;
}

struct TileHit {
  uv: vec2f,
  // Depth in radii, roughness and translucency.
  shape: vec3f,
}

fn uvAtDepth(ray: vec4f, middle: vec2f, limit: vec2f, depth: f32) -> vec2f {
  return middle + clamp(ray.xy + ray.zw * depth, -limit, limit);
}

fn followRay(ray: vec4f, middle: vec2f, limit: vec2f, guess: f32, mip: f32) -> TileHit {
  let stored = textureSampleLevel(atlasShapes, atlasSampler, uvAtDepth(ray, middle, limit, guess), mip);
  let depth = stored.x * 2.0 - 1.0;
  return TileHit(uvAtDepth(ray, middle, limit, depth), vec3f(depth, stored.yz));
}

// Where tiles disagree, their mean is a ghost of each. The majority is usually right, and a tile more often lacks a
// part that it could not see than shows one too many. `slope` steepens the edges of a magnified tile.
fn firmedCoverage(coverages: vec3f, weights: vec3f, slope: f32) -> f32 {
  let mean = dot(coverages, weights);
  let variance = dot(coverages * coverages, weights) - mean * mean;
  return saturate(0.5 + (mean - 0.5) * (slope + 4.0 * variance) + 0.3 * variance);
}

fn traceParallaxCard(card: CardVaryings) -> CardHit {
  let limit = card.middle2AndLimit.zw;
  let mip = card.weightsAndMip.w;
  let shapeMip = max(round(mip) - 1.0, 0.0);
  let weights = vec3f(card.weightsAndMip.xy, 1.0 - card.weightsAndMip.x - card.weightsAndMip.y);
  // Blurred depths start the rays. That of one tile alone would make the picture jump when the tile changes.
  let guessMip = floor(card.weightsAndMip.z);
  let guess = dot(weights, vec3f(followRay(card.ray0, card.middles01.xy, limit, 0.0, guessMip).shape.x,
                                 followRay(card.ray1, card.middles01.zw, limit, 0.0, guessMip).shape.x,
                                 followRay(card.ray2, card.middle2AndLimit.xy, limit, 0.0, guessMip).shape.x));
  let hit0 = followRay(card.ray0, card.middles01.xy, limit, guess, shapeMip);
  let hit1 = followRay(card.ray1, card.middles01.zw, limit, guess, shapeMip);
  let hit2 = followRay(card.ray2, card.middle2AndLimit.xy, limit, guess, shapeMip);
  let colors = mat3x4f(impostorColor(hit0.uv, mip), impostorColor(hit1.uv, mip), impostorColor(hit2.uv, mip));
  let coverages = transpose(colors)[3];
  let color = colors * weights;
  let share = 1.0 / max(color.a, 1e-6);
  let shares = coverages * weights * share;
  let shape = mat3x3f(hit0.shape, hit1.shape, hit2.shape) * shares;
  let gain = firmedCoverage(coverages, weights, 0.5 / fract(card.weightsAndMip.z)) * share;
  return CardHit(color * gain, vec4f(shares, 0.0), shape.x * card.mirrorAndRadius.w, shape.yz, vec4f(hit0.uv, hit1.uv),
                 hit2.uv.xyxy);
}

fn traceClassicCard(card: CardVaryings) -> CardHit {
  let offset = clamp(card.ray0.xy, -card.middle2AndLimit.zw, card.middle2AndLimit.zw).xyxy;
  let middle3 = card.middles01.zw + card.middle2AndLimit.xy - card.middles01.xy;
  let uv01 = card.middles01 + offset;
  let uv23 = vec4f(card.middle2AndLimit.xy, middle3) + offset;
  let mip = card.weightsAndMip.w;
  let weights = vec4f(card.weightsAndMip.xyz, 1.0 - dot(card.weightsAndMip.xyz, vec3f(1.0)));
#if IMPOSTOR_FOUR_TILES
  let colors = mat4x4f(impostorColor(uv01.xy, mip), impostorColor(uv01.zw, mip), impostorColor(uv23.xy, mip),
                       impostorColor(uv23.zw, mip));
#else
  let colors = mat4x4f(impostorColor(uv01.xy, mip), vec4f(), vec4f(), vec4f());
#endif
  let color = colors * weights;
  return CardHit(color, transpose(colors)[3] * weights / max(color.a, 1e-6), 0.0, card.ray1.xy, uv01, uv23);
}

fn traceCard(card: CardVaryings) -> CardHit {
#if IMPOSTOR_ONE_TILE
  return traceClassicCard(card);
#elif IMPOSTOR_FOUR_TILES
  return traceClassicCard(card);
#else
  return traceParallaxCard(card);
#endif
}

// For the pixels that are kept.
fn cardSurface(card: CardVaryings, hit: CardHit) -> Surface {
  var surface = surfaceFromAtlas(hit.color.rgb / max(hit.color.a, 1e-6), mixedNormals(hit, card.weightsAndMip.w),
                                 hit.finish, card.mirrorAndRadius.xyz);
#if IMPOSTOR_FOUR_TILES
  surface.normal *= inverseSqrt(dot(surface.normal, surface.normal) + 1e-12);
#endif
  return surface;
}
