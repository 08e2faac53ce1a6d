#include "builder/map/parts.h"
#include "builder/map/tags.h"
#include "import/vector/sound_polygons.h"

namespace farfield::builder {
namespace {

constexpr size_t kMostAreaCorners = 2000;

const Vegetation& treesOf(const import::Attributes& tags, const Countryside& country) {
  if (tags["leaf_type"] == "needleleaved" || tags["wood"] == "coniferous") return country.needleWood;
  return tags["leaf_type"] == "broadleaved" || tags["wood"] == "deciduous" ? country.broadWood : country.wood;
}

std::optional<edits::Area> coverOf(std::string_view use, const import::Attributes& tags, const Countryside& country) {
  const auto bare = [](std::string material) { return edits::Area{.material = std::move(material)}; };
  // The rules keep the ground, since a map draws its woods over their cliffs.
  const auto planted = [](const Vegetation& plants, double share = 1) {
    return edits::Area{.species = plants.species, .density = share * plants.density};
  };
  if (isAmong("wood forest", use)) return planted(treesOf(tags, country));
  if (isAmong("scrub vineyard", use)) return planted(country.scrub);
  if (isAmong("heath wetland", use)) return planted(country.scrub, 0.3);
  if (use == "orchard") return country.gardens(0.4);
  if (use == "park") return country.gardens(0.15);
  if (isAmong("cemetery garden golf_course residential allotments", use)) return country.gardens();
  if (isAmong("grassland meadow grass village_green recreation_ground pitch", use)) return bare(country.grass);
  if (isAmong("farmland farm", use)) return bare("starter:crops");
  if (isAmong("bare_rock rock quarry", use)) return bare(country.rock);
  if (isAmong("scree shingle", use)) return bare("starter:scree");
  if (isAmong("sand beach dune", use)) return bare(country.sand);
  if (use == "glacier") return bare("starter:ice");
  if (isAmong("farmyard construction", use)) return bare("starter:gravel");
  if (use == "parking" && !isAmong("underground multi-storey", tags["parking"])) return bare("starter:asphalt");
  if (use == "pedestrian") return bare("starter:cobblestone");
  // These only keep the woods out.
  if (isAmong("commercial industrial retail railway fell", use)) return edits::Area();
  return std::nullopt;
}

}  // namespace

void addLandUse(const import::VectorFeature& feature, const Countryside& country, MapContents& map) {
  const import::Attributes& tags = feature.attributes;
  if (feature.shape.polygons.empty() || isSet(tags["building"])) return;
  std::optional<edits::Area> area;
  for (const char* key : {"natural", "landuse", "leisure", "amenity", "highway"}) {
    if (!area) area = coverOf(tags[key], tags, country);
  }
  if (!area) return;
  for (size_t part = 0; const import::Polygon& polygon : feature.shape.polygons) {
    for (const import::Line& outline : import::withoutHoles(polygon, kMostAreaCorners)) {
      area->id = partId(feature.id, part++);
      area->polygon = placesAlong(outline);
      map.areas.emplace_back(signedArea(polygon.outline), *area);
    }
  }
}

}  // namespace farfield::builder
