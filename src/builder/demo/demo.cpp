#include "builder/demo/demo.h"

#include "builder/demo/valley.h"
#include "builder/rules/species_rules.h"

namespace farfield::builder {
namespace {

/// Raise it when the valley changes, so that earlier builds are not reused.
constexpr uint64_t kValleyRevision = 3;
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

/// Down the road, out over the lake, up to the summits, and round to look back.
std::vector<world::Viewpoint> flightFrom(const world::Viewpoint& start, const Valley& valley) {
  const dvec3 summits(-1500, 2500, -4500), lake = above(valley, onLake(1500), 0);
  return {start,
          {above(valley, onRoad(70) - vec2(6, 0), 7), summits - dvec3(0, 1200, 0)},
          {above(valley, onRoad(300) - vec2(130, 0), 55), summits - dvec3(0, 1200, 0)},
          {above(valley, onLake(2000), 40), summits - dvec3(0, 600, 0)},
          {above(valley, onLake(-300), 330), summits},
          {above(valley, {-600, -2400}, 520), summits},
          {above(valley, {-2300, -3300}, 560), {3300, 2300, -2800}},
          {above(valley, {-2600, -1500}, 800), lake}};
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
                  .generated = {[valley](dvec2 p) { return valley->heightAt(p); }, Valley::kSpacing, kValleyRevision},
                  .generatedSize = dvec2(Valley::kWidth)},
      .species = starterSpecies(),
      .climate =
          {.sunAzimuth = 214, .sunElevation = 25, .haze = 0.7f, .clouds = 0.3f, .waterLevel = Valley::kLakeLevel},
      .clearing = {Valley::clearingAt, kClearingSpacing, kValleyRevision},
      .ownEdits = {{shoreRoad()}}};
  // This keeps bushes and boulders, which follow no mask, out of the level meadows. Trees get slopes of their own.
  for (SpeciesRecipe& species : recipe.species) species.rule.slope = {8, 38};

  const dvec3 eye = above(*valley, onRoad(0), 1.7f);
  recipe.start = {eye, eye + dvec3(-32, 2, -100)};
  recipe.startsOnFoot = true;
  recipe.tour = flightFrom(*recipe.start, *valley);
  return recipe;
}

}  // namespace farfield::builder
