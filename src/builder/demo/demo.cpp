#include "builder/demo/demo.h"

#include "builder/demo/crag.h"
#include "builder/demo/waters.h"
#include "builder/rules/species_rules.h"

namespace farfield::builder {
namespace {

/// Raise it when the valley changes, so that earlier builds are not reused.
constexpr uint64_t kValleyRevision = 5;
constexpr double kClearingSpacing = 2.5;

dvec3 above(const Valley& valley, vec2 position, float clearance) {
  return {position.x, std::max(valley.heightAt(position), Valley::kLakeLevel) + clearance, position.y};
}

vec2 onRoad(float ahead) { return {Valley::roadX(Valley::kStartZ - ahead), Valley::kStartZ - ahead}; }
vec2 onLake(float z) { return {Valley::axisX(z), z}; }

edits::Road shoreRoad() {
  constexpr float kBetweenPoints = 25;
  edits::Road road{.id = "shore road", .width = 3.8};
  for (int i = 0; i <= int((Valley::kRoadSouth - Valley::kRoadNorth) / kBetweenPoints); ++i) {
    const float z = Valley::kRoadSouth - kBetweenPoints * float(i);
    road.path.push_back({std::round(100.0 * Valley::roadX(z)) / 100, z});
  }
  return road;
}

/// Down the road, up the river to its fall, out over the lake, up to the tarn, and round to look back.
std::vector<world::Viewpoint> flightFrom(const world::Viewpoint& start, const Valley& valley) {
  const dvec3 summits(-1500, 2500, -4500), lake = above(valley, onLake(1500), 0);
  const dvec3 fall = above(valley, Glen::riverAt(Glen::kCliffX), 0);
  const dvec3 tarn(Tarn::kCentre.x, Tarn::kLevel, Tarn::kCentre.y);
  return {start,
          {above(valley, onRoad(70) - vec2(6, 0), 7), summits - dvec3(0, 1200, 0)},
          {above(valley, onRoad(200) - vec2(35, 0), 24), above(valley, Glen::riverAt(1250), 0)},
          {above(valley, Glen::riverAt(1330), 52), fall},
          {above(valley, Glen::riverAt(1480), 48), fall},
          {above(valley, {1450, 2800}, 130), summits - dvec3(0, 1200, 0)},
          {above(valley, onLake(1500), 40), summits - dvec3(0, 600, 0)},
          {above(valley, onLake(-300), 330), summits},
          {above(valley, {-500, -2600}, 520), summits},
          {tarn + dvec3(190, 70, 330), tarn + dvec3(-100, 60, -200)},
          {tarn + dvec3(-90, 260, -130), lake}};
}

}  // namespace

Recipe demoRecipe(const Progress& progress) {
  progress.step("Eroding the mountains", 0);
  // Studio builds it again and again in one process.
  static const auto kValley = std::make_shared<const Valley>();
  const auto valley = kValley;
  progress.step("Eroding the mountains", 1);

  Recipe recipe{
      .title = "Farfield",
      .terrain = {.detail = 1.5f,
                  .lakes = false,
                  .streams = false,
                  .generated = {[valley](dvec2 p) { return valley->heightAt(p); }, Valley::kSpacing, kValleyRevision},
                  .generatedSize = dvec2(Valley::kWidth)},
      .species = starterSpecies(),
      .climate = {.sunAzimuth = 214,
                  .sunElevation = 25,
                  .haze = 0.7f,
                  .clouds = 0.3f,
                  .waterLevel = Valley::kLakeLevel,
                  .floodHollows = true},
      .clearing = {Valley::clearingAt, kClearingSpacing, kValleyRevision},
      .ownEdits = demoWaters([&](vec2 p) { return valley->heightAt(p); })};
  recipe.ownEdits.push_back({shoreRoad()});
  std::ranges::move(demoCrag(*valley), std::back_inserter(recipe.ownEdits));
  // This keeps bushes and boulders, which follow no mask, out of the level meadows. Trees get slopes of their own.
  for (SpeciesRecipe& species : recipe.species) species.rule.slope = {8, 38};

  const dvec3 eye = above(*valley, onRoad(0), 1.7f);
  const world::Viewpoint start{eye, eye + dvec3(-32, 2, -100)};
  recipe.start = viewRecipeOf(start);
  recipe.startsOnFoot = true;
  recipe.tour = tourRecipeOf(flightFrom(start, *valley));
  return recipe;
}

}  // namespace farfield::builder
