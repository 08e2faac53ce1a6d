#include "builder/view_recipe.h"

#include "import/vector/placing.h"

namespace farfield::builder {
namespace {

/// `usuallyAbove` is the height over the ground of a position that states none.
Result<dvec3> inMetres(const PositionRecipe& position, double usuallyAbove, const world::Terrain& terrain,
                       world::Surface& surface) {
  if (!position.lon || !position.lat) return position.metres;
  const auto& earth = terrain.georeference;
  if (!earth) return fail("this world has no longitude and latitude. Give [x, y, z] in metres.");
  if (position.y && position.above) return fail("give either `y` or `above`.");
  const dvec2 place = earth->positionOf({*position.lon, *position.lat});
  const Region extent = terrain.heights.extent();
  // A view may well be from outside, but not from much farther than the world is wide.
  const dvec2 nearest = glm::clamp(place, extent.low, extent.high);
  if (!(glm::distance(place, nearest) <= glm::length(extent.size()))) {
    FF_TRY(const auto placing, import::Placing::from(import::kLonLat, terrain, extent));
    return fail("longitude ", *position.lon, " and latitude ", *position.lat, " lie far from the world, which covers ",
                placing.describeRegion(), ".");
  }
  const double ground = surface.height(nearest).value_or(0);
  return dvec3(place.x, position.y.value_or(ground + position.above.value_or(usuallyAbove)), place.y);
}

Result<world::Viewpoint> viewInMetres(const ViewRecipe& view, const world::Terrain& terrain, world::Surface& surface) {
  constexpr double kWalkersEye = 1.7;
  const auto eye = inMetres(view.eye, kWalkersEye, terrain, surface), at = inMetres(view.at, 0, terrain, surface);
  if (!eye) return eye.error().in("eye");
  if (!at) return at.error().in("at");
  return world::Viewpoint{*eye, *at};
}

}  // namespace

ViewRecipe viewRecipeOf(const world::Viewpoint& view) { return {{view.eye}, {view.at}}; }

std::vector<ViewRecipe> tourRecipeOf(std::span<const world::Viewpoint> tour) {
  std::vector<ViewRecipe> stops;
  for (const world::Viewpoint& stop : tour) stops.push_back(viewRecipeOf(stop));
  return stops;
}

Status placeViews(const std::optional<ViewRecipe>& start, std::span<const ViewRecipe> tour, world::Surface surface,
                  world::Manifest& manifest) {
  const auto first = start ? viewInMetres(*start, manifest.terrain, surface) : manifest.start;
  if (!first) return first.error().in("[start]");
  manifest.start = *first;
  manifest.tour.clear();
  for (const ViewRecipe& view : tour) {
    const auto stop = viewInMetres(view, manifest.terrain, surface);
    if (!stop) return stop.error().in(concat("stop ", manifest.tour.size() + 1, " of the tour"));
    manifest.tour.push_back(*stop);
  }
  return {};
}

}  // namespace farfield::builder
