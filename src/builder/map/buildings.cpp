#include "builder/map/parts.h"
#include "builder/map/tags.h"
#include "core/hash.h"
#include "import/vector/sound_polygons.h"

namespace farfield::builder {
namespace {

constexpr double kStoreyHeight = 3, kUsualRoofHeight = 2.5, kSmallestBuilding = 4;

/// Few buildings state their height. Larger ones tend to be taller, and neighbours differ.
double likelyStoreys(std::string_view type, double area, float lot) {
  if (area < 35 || isAmong("garage garages shed hut cabin bungalow greenhouse service", type)) return 1;
  if (isAmong("church chapel cathedral mosque temple", type)) return 3;
  if (isAmong("apartments hotel office hospital", type)) return 4 + std::floor(3 * lot);
  if (isAmong("house detached farm barn industrial warehouse retail supermarket", type)) return 2;
  return area < 90 ? 2 : area < 250 ? 2 + std::floor(1.6 * lot) : 3 + std::floor(2.5 * lot);
}

std::string roofOf(const import::Attributes& tags, double area, double storeys, const Countryside& country) {
  const std::string_view shape = tags["roof:shape"], material = tags["roof:material"];
  if (shape == "flat" || (shape.empty() && (area > 1000 || storeys > 6))) return "flat";
  if (isAmong("slate stone metal", material)) return "slate";
  return material == "roof_tiles" || (!shape.empty() && country.roof == "flat") ? "tiles" : country.roof;
}

}  // namespace

void addBuilding(const import::VectorFeature& feature, const Countryside& country, MapContents& map) {
  const import::Attributes& tags = feature.attributes;
  const std::string_view type = tags["building"];
  if (!isSet(type) || isAmong("roof carport construction", type) || tags["location"] == "underground") return;
  for (size_t part = 0; const import::Polygon& polygon : feature.shape.polygons) {
    const double area = signedArea(polygon.outline);
    if (area < kSmallestBuilding) continue;
    const auto height = measureIn(tags["height"], 2, 1000);
    const float lot = unitFromHash(hash(uint32_t(std::lround(100 * area))));
    const double storeys = measureIn(tags["building:levels"], 1, 200)
                               .value_or(height ? *height / kStoreyHeight : likelyStoreys(type, area, lot));
    const std::string roof = roofOf(tags, area, storeys, country);
    // A map's height is that of the ridge.
    const double eaves =
        height ? std::max(*height - (roof == "flat" ? 0 : kUsualRoofHeight), 2.0) : kStoreyHeight * storeys + 0.4;
    // A courtyard stays open.
    for (const import::Line& outline : import::withoutHoles(polygon, world::kMostHouseCorners))
      map.buildings.push_back({partId(feature.id, part++), placesAlong(outline), eaves, roof});
  }
}

}  // namespace farfield::builder
