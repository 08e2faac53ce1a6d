// Trees that are small on screen, and too many to sort: each is the one nearest tile, on a quad at one depth. They are
// listed page by page, from near to far.
#include "forest/canopy/woods.wgsl"
#include "forest/card_record.wgsl"
#include "forest/visibility.wgsl"

// The two are one buffer.
var<storage, read_write> crownsOut: array<Crown>;
var<storage> crowns: array<Crown>;
// The two are one buffer: the arguments of a draw of kPageTrees quads an instance, and after them the number of crowns.
var<storage, read_write> crownDrawOut: array<atomic<u32>, 8>;
var<uniform> crownDraw: array<vec4u, 2>;

// That of BinStarts. As a uniform it keeps the kernel within eight storage buffers.
var<uniform> endOfCards: u32;

// The directions in which to lay out a tile's right and up. They are those of the outline of a spheroid of the tree's
// shape, so the tree keeps its width, tip and foot as the view strays from the tile's own.
fn outlineAxes(tile: ImpostorTile, species: u32, toEye: vec3f) -> mat2x3f {
  let radii = vec2f(0.8 * forest.species[species].radius, 0.5 * forest.species[species].height).xyx;
  let toTile = cross(tile.right, tile.up);
  // Where the spheroid is a sphere, the outline is square to the view, and turns with it by the shortest way.
  let eye = normalize(toEye / radii);
  let own = normalize(toTile / radii * select(1.0, -1.0, dot(toTile, toEye) < 0.0));
  let right = tile.right / radii;
  let up = tile.up / radii - own * dot(tile.up / radii, own);
  let turning = (own + eye) / (1.0 + dot(own, eye));
  return mat2x3f((right - turning * dot(right, eye)) * radii, (up - turning * dot(up, eye)) * radii);
}

// `share` is what the canopy leaves of it. It grows thinner, as a fading tree would cover less.
fn crownOf(tree: Tree, distance: f32, share: f32) -> Crown {
  let turn = turnOf(tree);
  let toEye = unturned(treeCentre(tree) * (-1.0 / distance), turn);
  let tile = impostorTile(tree.species, toEye, metresPerPixelOf(tree));
  let outline = outlineAxes(tile, tree.species, toEye);
  let middle = 0.5 * (tile.bounds.xy + tile.bounds.zw);
  let half = 0.5 * (tile.bounds.zw - tile.bounds.xy) * vec2f(share, 1.0) * tree.scale;
  let centre = view.clipFromWorld * vec4f(tree.origin + turned(tile.centre, turn) * tree.scale, 1.0);
  let place = centre.xy / centre.w;
  let rightClip = view.clipFromWorld * vec4f(turned(outline[0], turn), 0.0);
  let upClip = view.clipFromWorld * vec4f(turned(outline[1], turn), 0.0);
  let axes = mat2x2f(rightClip.xy - place * rightClip.w, upClip.xy - place * upClip.w) * (1.0 / centre.w);
  let corners = tile.uv.xyxy + tile.bounds * tile.uvPerMetre.xyxy;
  return Crown(vec3f(place + axes * (middle * tree.scale), centre.z / (centre.w * leadFactor(tree, distance))),
               cardLooks(tree, tile.mip, any(tile.mirror != vec3f(0.0))),
               vec4u(pack2x16float(axes[0] * half.x), pack2x16float(axes[1] * half.y), pack2x16unorm(corners.xy), pack2x16unorm(corners.zw)));
}

fn visitTree(index: u32) {
  let tree = treeAt(index);
  let distance = length(treeCentre(tree));
  let share = 1.0 - canopyShare(distance, forest.species[tree.species].reach);
  let isCard = treePixels(tree, distance) >= forest.crownPixels && cardBin(distance) < endOfCards;
  if isCard || share <= 0.0 || dot(treeCentre(tree), view.forward) <= view.nearPlane || !treeShows(tree) { return; }
  let slot = atomicAdd(&crownDrawOut[7], 1u);
  if slot % kPageTrees == 0u { atomicAdd(&crownDrawOut[1], 1u); }
  crownsOut[slot] = crownOf(tree, distance, share);
}

struct CrownPoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(linear) uv: vec2f,
  @location(1) @interpolate(flat) looks: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> CrownPoint {
  let number = batch * kPageTrees + index / 4u;
  if number >= crownDraw[1].w { return CrownPoint(kNowhere, vec2f(), 0u); }
  let crown = crowns[number];
  let far = isFarCorner(index);
  let axes = mat2x2f(unpack2x16float(crown.shape.x), unpack2x16float(crown.shape.y));
  return CrownPoint(vec4f(crown.middle.xy + axes * select(vec2f(-1.0), vec2f(1.0), far), crown.middle.z, 1.0),
                    select(unpack2x16unorm(crown.shape.z), unpack2x16unorm(crown.shape.w), far), crown.looks);
}

@fragment
fn fragment(in: CrownPoint) -> @location(0) vec2u {
  var coverage = textureSampleLevel(atlasCoverage, wholeMipSampler, in.uv, mipOfLooks(in.looks)).a;
#if SEASONS
  coverage *= coverInSeason(autumnOfLooks(in.looks));
#endif
  if coverage <= max(coverageThreshold(in.clip.xy, in.looks), kFaintestCoverage) { discard; }
  return vec2u(pack2x16unorm(in.uv), in.looks);
}
