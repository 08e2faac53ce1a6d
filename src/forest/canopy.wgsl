// The canopy, which is what the rules and the species' silhouettes give on average (after Bruneton and Neyret, 2012).
#include "forest/canopy.layout.wgsl"
#include "forest/habitat.wgsl"
#include "forest/layer.wgsl"
#include "lighting/normal_spread.wgsl"
#include "terrain/ground.wgsl"

var<uniform> canopyTable: CanopyTable;

// The trees on a piece of ground, as sums over the species.
struct Cover {
  // Weighted by the area that the canopy shows of each, which is the w of the first.
  albedoAndArea: vec4f,
  normalAndOcclusion: vec4f,
  finishDepthAndHeight: vec4f,
  spread: vec4f,
  // Trees per square metre that the canopy stands for, and their area from overhead.
  treesAndOverhead: vec2f,
  // Of all trees: their area towards the sun, and towards the sky; and weighted by that, their depth and height.
  shading: vec4f,
}

// The share of a species that the canopy stands for at a distance. Single trees have the rest.
fn canopyShare(distance: f32, reach: f32) -> f32 {
  return saturate(5.0 * distance / max(reach, 1e-3) - 4.0);
}

fn addCover(a: Cover, b: Cover, weight: f32) -> Cover {
  return Cover(a.albedoAndArea + b.albedoAndArea * weight, a.normalAndOcclusion + b.normalAndOcclusion * weight,
               a.finishDepthAndHeight + b.finishDepthAndHeight * weight, a.spread + b.spread * weight,
               a.treesAndOverhead + b.treesAndOverhead * weight, a.shading + b.shading * weight);
}

fn mixViews(a: CanopyView, b: CanopyView, share: f32) -> CanopyView {
  return CanopyView(mix(a.albedoAndArea, b.albedoAndArea, share), mix(a.normalAndOcclusion, b.normalAndOcclusion, share),
                    mix(a.finishAndDepth, b.finishAndDepth, share), mix(a.spread, b.spread, share));
}

// How far down, as a share of the trees' area, a ray gets on average before it meets one, if it does.
fn meanShareSeen(opticalDepth: f32) -> f32 {
  let depth = clamp(opticalDepth, 0.05, 50.0);
  return 1.0 / depth - 1.0 / (exp(depth) - 1.0);
}

// The view's elevation among the rows of the table.
fn canopyRow(direction: vec3f) -> f32 {
  return min(asin(min(abs(direction.y), 1.0)) * (2.0 / kPi), 0.9999) * f32(kCanopyViews - 1u);
}

// Of one species that fills every cell.
fn speciesCover(i: u32, growth: f32, row: f32, distance: f32, pathPerHeight: f32) -> Cover {
  let height = canopyTable.species[i].height * growth;
  let oblique = canopyTable.species[i].views[2];
  var cover = Cover();
  cover.shading = vec4f(canopyTable.species[i].sunArea,
                        vec3f(1.0, oblique.finishAndDepth.z * growth, height) * oblique.albedoAndArea.w) * (growth * growth);
  // While trees near the eye are still on their way, bare ground looks better than paint.
  let tooLarge = saturate(canopyTable.species[i].size * view.focal / (24.0 * view.pixelError * distance) - 1.0);
  let met = max(distance - 0.5 * height * pathPerHeight, 0.75 * distance);
  let share = canopyShare(met, canopyTable.species[i].reach) * (1.0 - tooLarge);
  if share > 0.0 {
    let whole = mixViews(canopyTable.species[i].views[u32(row)], canopyTable.species[i].views[u32(row) + 1u], fract(row));
    // Where trees stand behind each other, only their tops show.
    let tops = saturate(1.25 - 2.5 * meanShareSeen(whole.albedoAndArea.w * pathPerHeight)) * saturate(2.0 - row);
    let seen = mixViews(whole, canopyTable.species[i].top, tops);
    let area = max(whole.albedoAndArea.w, 1e-9) * growth * growth * share;
    cover.albedoAndArea = vec4f(seen.albedoAndArea.rgb, 1.0) * area;
    cover.normalAndOcclusion = seen.normalAndOcclusion * area;
    cover.finishDepthAndHeight = vec4f(seen.finishAndDepth.xy, whole.finishAndDepth.z * growth, height) * area;
    cover.spread = seen.spread * area;
    cover.treesAndOverhead = vec2f(1.0 / canopyTable.species[i].cellArea,
                                   canopyTable.species[i].views[kCanopyViews - 1u].albedoAndArea.w * growth * growth) * share;
  }
  return cover;
}

// How many metres a ray goes for each metre that it falls towards the ground.
fn pathPerHeightOf(direction: vec3f, ground: GroundPoint) -> f32 {
  return ground.normal.y / max(abs(dot(direction, ground.normal)), 0.004);
}

// `footprint` is the size of the finest feature of the masks that is wanted.
fn coverAt(position: vec3f, ground: GroundPoint, footprint: f32) -> Cover {
  let distance = length(position);
  let direction = position / distance;
  let row = canopyRow(direction);
  let pathPerHeight = pathPerHeightOf(direction, ground);
  let steepness = dot(ground.normal.xz, ground.normal.xz) / (ground.normal.y * ground.normal.y);
  var all = Cover();
  var stand = Cover();
  var claimed = 0.0;
  // Species often share their clumps and masks, so the last of each is kept.
  var clumps = vec2f(-1.0);
  var clumpSeed = 0u;
  var masks = vec4f();
  var maskGroup = -1;
  let count = canopyTable.count;
  var i = 0u;
  loop {
    let habitat = canopyTable.species[i].habitat;
    var share = groundShare(habitat, ground.altitude, steepness);
#if GROUND_MASKS
    if share > 0.0 && habitat.mask >= 0 {
      if maskGroup != habitat.mask / 4 {
        maskGroup = habitat.mask / 4;
        masks = groundMasks(u32(maskGroup), position.xz, max(footprint, 3.0));
      }
      share *= masks[habitat.mask % 4];
    }
#endif
    if share > 0.0 && habitat.clearingLevel > 0.0 {
      if clumps.x != habitat.clumpsPerMetre || clumpSeed != habitat.clumpSeed {
        clumps = vec2f(habitat.clumpsPerMetre, clumpNoise(habitat, position.xz + view.eye.xz));
        clumpSeed = habitat.clumpSeed;
      }
      share *= clumpShare(habitat, clumps.y, ground.altitude);
    }
    if share > 0.0 {
      stand = addCover(stand, speciesCover(i, stunting(vigour(habitat, ground.altitude)), row, distance, pathPerHeight), share);
      claimed += share;
    }
    if canopyTable.species[i].endsStand != 0u && claimed > 0.0 {
      all = addCover(all, stand, 1.0 / max(claimed, 1.0));
      stand = Cover();
      claimed = 0.0;
    }
    i++;
    if i >= count { break; }
  }
  return all;
}

// See kMostWoods.
fn woodsOf(cover: Cover, ground: GroundPoint) -> vec4f {
  return vec4f(cover.shading.x * min(pathPerHeightOf(canopyTable.toSun, ground), 12.0), cover.shading.yzw);
}

// How the pixel's few trees stray from the average: noise of unit variance that lies on the ground, at the pixel's size.
fn canopyGrain(position: vec3f, footprint: f32) -> f32 {
  let level = log2(footprint);
  let place = (position.xz + view.eye.xz) / exp2(floor(level));
  let weights = vec2f(1.0 - fract(level), fract(level));
  let noise = vec2f(valueNoise(place, u32(i32(floor(level)) + 64)), valueNoise(place * 0.5, u32(i32(floor(level)) + 65)));
  return dot(noise - 0.5, normalize(weights)) * 4.7;
}

fn coverSurface(cover: Cover, toEye: vec3f) -> Surface {
  let mean = addCover(Cover(), cover, 1.0 / cover.albedoAndArea.w);
  let right = normalize(vec3f(toEye.z + 1e-6, 0.0, -toEye.x));
  let worldFromView = mat3x3f(right, cross(toEye, right), toEye);
  let sun = canopyTable.toSun * mat3x3f(right, vec3f(0.0, 1.0, 0.0), vec3f(-right.z, 0.0, right.x));
  let surface = Surface(mean.albedoAndArea.rgb, worldFromView * mean.normalAndOcclusion.xyz, mean.finishDepthAndHeight.x,
                        mean.normalAndOcclusion.w, mean.finishDepthAndHeight.y);
  return withSunSpread(surface, canopyTable.toSun, max(dot(mean.spread, vec4f(sun * sun, sun.y * sun.z)), 0.0));
}

fn averageCanopy(position: vec3f, ground: GroundPoint, cover: Cover) -> Canopy {
  let distance = length(position);
  let toEye = -position / distance;
  let pathPerHeight = pathPerHeightOf(toEye, ground);
  let area = cover.albedoAndArea.w;
  let pixelWidth = distance / view.focal;
  let trees = cover.treesAndOverhead.x * pixelWidth * pixelWidth * pathPerHeight;
  var grain = canopyGrain(position, pixelWidth * sqrt(min(pathPerHeight, 4.0))) * inverseSqrt(trees + 1.0);
#if SHADOWS
  // Sunlit tops stand beside the shadows that they cast.
  grain *= 2.0;
#endif
  // Trees on a grid overlap less than trees strewn at random, so they hide more.
  let opticalDepth = area * pathPerHeight * (1.0 + 0.3 * min(cover.treesAndOverhead.y, 1.0));
  let coverage = 1.0 - exp(-opticalDepth);

  let mean = cover.finishDepthAndHeight / area;
  let seenDepth = 2.0 * mean.z * meanShareSeen(opticalDepth);
  var surface = coverSurface(cover, toEye);
  surface.albedo *= max(1.0 + 0.2 * grain, 0.0);
  let nearer = min((mean.w - seenDepth) * pathPerHeight, 0.25 * distance);
  return Canopy(surface, position + toEye * nearer,
                saturate(coverage + 0.3 * grain * coverage * (1.0 - coverage)));
}
