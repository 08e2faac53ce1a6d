// The canopy, which is what the rules and the species' silhouettes give on average (after Bruneton and Neyret, 2012).
#include "core/hash.wgsl"
#include "forest/canopy/woods.wgsl"
#include "lighting/light.wgsl"
#include "lighting/normal_spread.wgsl"

struct Canopy {
  surface: Surface,
  // Above the ground, of what shows.
  height: f32,
  coverage: f32,
}

// Nearer than this, single trees are all there is.
fn canopyStart() -> f32 {
  return kCanopyStart * min(canopyLook.reaches.x, canopyLook.reaches.y);
}

// The area of the woods that the canopy stands for, when they are met at a distance.
fn canopyArea(woods: Woods, distance: f32) -> f32 {
  // While trees near the eye are still on their way, bare ground looks better than paint.
  let tooLarge = saturate(canopyLook.sizes * (view.focal / (24.0 * view.pixelError * distance)) - 1.0);
  let shares = vec2f(canopyShare(distance, canopyLook.reaches.x), canopyShare(distance, canopyLook.reaches.y)) * (1.0 - tooLarge);
  return woods.area * mix(shares.y, shares.x, woods.tall);
}

fn columnsOf(seen: CanopyView) -> mat4x4f {
  return mat4x4f(seen.albedoAndArea, seen.normalAndOcclusion, seen.finishAndDepth, seen.spread);
}

// The columns of a CanopyView, between the rows of the table.
fn canopyViewAt(row: f32) -> mat4x4f {
  if row < 1.0 { return columnsOf(canopyLook.views[0]) * (1.0 - row) + columnsOf(canopyLook.views[1]) * row; }
  if row < 2.0 { return columnsOf(canopyLook.views[1]) * (2.0 - row) + columnsOf(canopyLook.views[2]) * (row - 1.0); }
  let weights = saturate(1.0 - abs(row - vec3f(2.0, 3.0, 4.0)));
  return columnsOf(canopyLook.views[2]) * weights.x + columnsOf(canopyLook.views[3]) * weights.y + columnsOf(canopyLook.views[4]) * weights.z;
}

// How far down, as a share of the trees' area, a ray gets on average before it meets one, if it does.
fn meanShareSeen(opticalDepth: f32) -> f32 {
  let depth = clamp(opticalDepth, 0.05, 50.0);
  return 1.0 / depth - 1.0 / (exp(depth) - 1.0);
}

// What a pixel shows of the few trees that the canopy averages there.
struct Grain {
  // Two lots that belong to one tree, and how far up it the pixel is, from -1 to 1.
  lots: vec2f,
  up: f32,
  // The trees that share those lots.
  trees: f32,
}

// A power of two near a number. `lot` shares pixels out where it changes.
fn powerNear(value: f32, lot: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(value * (1.3 + 0.2 * lot)) & 0x7f800000u);
}

// Trees stand upright in the picture whatever the slope, so the grain is cast onto the ground as from a projector. That
// stands at the node of a coarse grid nearest to the eye, which keeps the grain still on the ground while the eye moves.
fn grainAt(position: vec3f, treesPerSquareMetre: f32, lots: vec3f) -> Grain {
  let spacing = canopyLook.mostHeight * vec3f(24.0, 8.0, 24.0);
  let away = position + view.eye - spacing * round(view.eye / spacing + 0.15 * (lots - 0.5));
  let range = length(away);
  let size = max(vec2f(0.3, 0.65) * canopyLook.sizes.x, vec2f(1.4 * view.detail * range / view.focal));
  let cells = vec2f(powerNear(length(away.xz) / size.x, lots.y), powerNear(range / size.y, lots.z));
  // Near enough to the bearing, in right angles.
  let turn = away.x / (abs(away.x) + abs(away.z));
  let column = wholeOf(cells.x * turn * (1.57 + 0.75 * (1.0 - abs(turn)) * (2.0 * abs(turn) - 1.0)));
  // About the angle of elevation. Its sine alone would draw the rows out into rays under the eye.
  let height = cells.y * (away.y + 0.5 * length(away.xz)) / range + f32(column & 15) * 0.382;
  let row = round(height);
  let bits = hashCell(vec2i(column, wholeOf(row)), bitcast<u32>(cells.x) + 3u * bitcast<u32>(cells.y));
  return Grain(floatsOfBits(vec4u(bits & 255u, bits >> 24u, 0u, 0u)).xy * (1.0 / 255.0), 2.0 * (height - row),
               treesPerSquareMetre * size.x * size.y);
}

fn canopySurface(woods: Woods, seen: mat4x4f, toEye: vec3f) -> Surface {
  let stored = textureSampleLevel(woodsCache, groundSampler, woods.place.uv, woods.place.layer, 0.0);
  let right = normalize(vec3f(toEye.z + 1e-6, 0.0, -toEye.x));
  let worldFromView = mat3x3f(right, cross(toEye, right), toEye);
  let sun = sceneLight.toSun * mat3x3f(right, vec3f(0.0, 1.0, 0.0), vec3f(-right.z, 0.0, right.x));
  let surface = Surface(stored.rgb * stored.rgb * seen[0].rgb, worldFromView * seen[1].xyz, seen[2].x, stored.a * seen[1].w, seen[2].y);
  return withSunSpread(surface, sceneLight.toSun, max(dot(seen[3], vec4f(sun * sun, sun.y * sun.z)), 0.0));
}

// Over the ground at a drawn position, which has this normal.
fn canopyOver(position: vec3f, range: f32, normal: vec3f, woods: Woods, lots: vec3f) -> Canopy {
  let toEye = position * (-1.0 / range);
  let pathPerHeight = pathPerHeightOf(toEye, normal);
  let area = canopyArea(woods, max(range - 0.5 * woods.height * pathPerHeight, 0.75 * range));
  if area < 1e-3 { return Canopy(); }

  let row = f32(kCanopyViews - 1u) * (1.0 - quickAcos(abs(toEye.y)) * (2.0 / kPi));
  let whole = canopyViewAt(row);
  // Trees on a grid overlap less than trees strewn at random, so they hide more.
  let opticalDepth = area * whole[0].w * pathPerHeight * (1.0 + 0.3 * min(area * canopyLook.views[4].albedoAndArea.w, 1.0));
  let shareSeen = meanShareSeen(opticalDepth);
  // Where trees stand behind each other, only their tops show. Crowns are too blurred for that, so it sets in beyond them.
  let tops = saturate(1.25 - 2.5 * shareSeen) * saturate(2.0 - row) * saturate(range / canopyLook.reaches.x - 0.8);
  var surface = canopySurface(woods, whole + (columnsOf(canopyLook.top) - whole) * tops, toEye);

  let grain = grainAt(position, area * canopyLook.treesPerArea * min(pathPerHeight, 2.0), lots);
  let strength = inverseSqrt(max(0.5 * grain.trees, 1.0));
#if SHADOWS
  // Sunlit tops stand over the shadows that they cast.
  surface.albedo *= (1.0 + 1.3 * strength * (grain.lots.x - 0.5)) * (1.0 + 0.7 * strength * grain.up);
#else
  surface.albedo *= 1.0 + 0.6 * strength * (grain.lots.x - 0.5);
#endif
  let coverage = 1.0 - exp(-opticalDepth);
  return Canopy(surface, woods.height * (1.0 - 2.0 * whole[2].z * shareSeen),
                mix(coverage, step(grain.lots.y, coverage), 0.6 * strength));
}
