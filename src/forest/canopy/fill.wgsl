// Fills the cache of woods.wgsl with what the rules put on each piece of ground, on average.
#include "forest/canopy/habitat.wgsl"
#include "forest/canopy/woods.wgsl"
#include "lighting/season.wgsl"
#include "terrain/ground.wgsl"

var<uniform> canopyRules: CanopyRules;

// Sums over species: albedo and occlusion; and area towards the sun, area, height and tallness. All but the first two
// of the second are weighted by area.
alias Cover = mat2x4f;

fn coverOfSpecies(i: u32, growth: f32) -> Cover {
  let species = &canopyRules.species[i];
  let area = (*species).area;
  var albedo = (*species).albedo;
  var kept = growth * growth;
#if SEASONS
  albedo = crownInSeason(albedo, (*species).autumn, 0.0);
  kept *= coverInSeason((*species).autumn);
#endif
  return Cover(vec4f(albedo, (*species).occlusion) * area,
               vec4f((*species).sunArea, area, area * (*species).height * growth, area * (*species).tall)) * kept;
}

// The two areas that have most of a footprint, with their shares of it, and the share that no area has.
struct Plots {
  areas: vec2u,
  shares: vec2f,
  open: f32,
}

fn plotsAt(shapes: Shapes, footprint: f32) -> Plots {
  var plots = Plots(vec2u(), vec2f(), 1.0);
  for (var area = shapes.firstArea; area < shapes.areasEnd; area = afterArea(area)) {
    let share = areaCoverage(area, shapes, footprint);
    plots.shares *= 1.0 - share;
    plots.open *= 1.0 - share;
    if share > plots.shares.x {
      plots = Plots(vec2u(area, plots.areas.x), vec2f(share, plots.shares.x), plots.open);
    } else if share > plots.shares.y {
      plots = Plots(vec2u(plots.areas.x, area), vec2f(plots.shares.x, share), plots.open);
    }
  }
  return plots;
}

// The share of a species' plants by rule that edits leave over a footprint, and the rate at which they sow it.
fn plantingOf(edited: Edited, plots: Plots, species: u32) -> vec2f {
  var planting = growthOf(edited, species) * plots.open;
  if plots.shares.x > 0.0 { planting.y += plots.shares.x * sowingInArea(plots.areas.x, species); }
  if plots.shares.y > 0.0 { planting.y += plots.shares.y * sowingInArea(plots.areas.y, species); }
  return planting;
}

// `footprint` is the size of the finest feature of the masks that is wanted.
fn coverAt(offset: vec2f, ground: GroundPoint, footprint: f32) -> Cover {
  let steepness = dot(ground.normal.xz, ground.normal.xz) / (ground.normal.y * ground.normal.y);
  let dry = isDryLand(offset, footprint);
  var all = Cover();
  var stand = Cover();
  var claimed = 0.0;
  // Of a stand: what is sown, weighted by its rates; their sum; and the share of the rules that is left.
  var sown = Cover();
  var rates = 0.0;
  var kept = 0.0;
#if EDITS
  let edited = editsAt(offset, footprint);
  let shapes = shapesOf(groundStacks.edits, edited);
  let plots = plotsAt(shapes, footprint);
#endif
  // Species often share their clumps and masks, so the last of each is kept.
  var clumps = vec2f(-1.0);
  var clumpSeed = 0u;
  var masks = vec4f();
  var maskGroup = -1;
  let count = canopyRules.count;
  var i = 0u;
  loop {
    var habitat = canopyRules.species[i].habitat;
    if dry { habitat.altitude.x = canopyRules.species[i].lowestWhenDry; }
    var share = groundShare(habitat, ground.altitude, steepness);
    if share > 0.0 && habitat.mask >= 0 {
      if maskGroup != habitat.mask / 4 {
        maskGroup = habitat.mask / 4;
        masks = groundMasks(u32(maskGroup), offset, footprint);
      }
      share *= masks[habitat.mask % 4];
    }
    if share > 0.0 && habitat.clearingLevel > 0.0 {
      if clumps.x != habitat.clumpsPerMetre || clumpSeed != habitat.clumpSeed {
        clumps = vec2f(habitat.clumpsPerMetre, clumpNoise(habitat, offset + view.eye.xz));
        clumpSeed = habitat.clumpSeed;
      }
      share *= clumpShare(habitat, clumps.y, ground.altitude);
    }
    claimed += max(share, 0.0);
#if EDITS
    let planting = plantingOf(edited, plots, canopyRules.species[i].index);
    share *= planting.x;
    if planting.y > 0.0 && steepness <= canopyRules.species[i].steepestSowing && (dry || ground.altitude > canopyRules.shore) {
      sown += coverOfSpecies(i, 1.0) * planting.y;
      rates += planting.y;
    }
#endif
    if share > 0.0 {
      stand += coverOfSpecies(i, stunting(vigour(habitat, ground.altitude))) * share;
      kept += share;
    }
    if canopyRules.species[i].endsStand != 0u && claimed + rates > 0.0 {
      let perClaim = 1.0 / max(claimed, 1.0);
      all += stand * perClaim;
      if rates > 0.0 { all += sown * ((1.0 - kept * perClaim) * (1.0 - exp(-rates)) / rates); }
      stand = Cover();
      sown = Cover();
      claimed = 0.0;
      rates = 0.0;
      kept = 0.0;
    }
    i++;
    if i >= count { break; }
  }
#if EDITS
  all *= 1.0 - roadCoverage(nearestRoad(shapes), kVerge, footprint);
  let water = inlandWaterIn(shapes, ground.altitude);
  if water.halfWidth > 0.0 || ground.altitude < water.level + kShore { all *= 1.0 - inlandCoverage(water, kWaterVerge, footprint); }
#endif
  return all;
}

@compute @workgroup_size(8, 8)
fn fillWoods(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= cacheFill.size) { return; }
  let offset = filledOffset(id.xy);
  let ground = groundAt(offset, max(cacheFill.texelMetres, 6.0));
  const kTrace = 1e-5;
  let cover = coverAt(offset, ground, cacheFill.texelMetres) +
              Cover(vec4f(canopyRules.meanAlbedo, 0.5), vec4f(0.0, 1.0, canopyRules.meanHeight, 0.5)) * kTrace;
  let mean = cover * (1.0 / cover[1].y);
  let sunDepth = cover[1].x * min(pathPerHeightOf(canopyRules.toSun, ground.normal), 12.0);
  storeInCache(id.xy, vec4f(sqrt(mean[0].rgb), mean[0].a),
               vec4f(sqrt(vec2f(sunDepth / kMostSunDepth, cover[1].y / canopyLook.mostArea)), mean[1].z / canopyLook.mostHeight, mean[1].w));
}
