#include "builder/map/parts.h"
#include "builder/map/tags.h"
#include "import/vector/sound_polygons.h"

namespace farfield::builder {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 10> kPlaceRanks{{{"city", 8},
                                                                           {"town", 6},
                                                                           {"island", 5},
                                                                           {"village", 4},
                                                                           {"suburb", 3.5},
                                                                           {"hamlet", 3},
                                                                           {"quarter", 2.5},
                                                                           {"neighbourhood", 2},
                                                                           {"locality", 2},
                                                                           {"isolated_dwelling", 1}}};

/// The fraction of a rank decides between neighbours of one kind.
std::optional<edits::Label> pointLabelOf(const import::Attributes& tags) {
  const auto place = std::ranges::find(kPlaceRanks, tags["place"], [](const auto& own) { return own.first; });
  if (place != kPlaceRanks.end()) {
    const double people = measureIn(tags["population"], 1, 1e8).value_or(1);
    return edits::Label{.rank = place->second + std::log10(people) / 8 + (isSet(tags["capital"]) ? 0.5 : 0)};
  }
  const double height = measureIn(tags["ele"], 0, 9000).value_or(0);
  if (isAmong("peak volcano", tags["natural"])) return edits::Label{.rank = 4.2 + height / 5000, .kind = "peak"};
  if (tags["natural"] == "saddle" || isSet(tags["mountain_pass"])) return edits::Label{.rank = 2.5};
  if (isAmong("alpine_hut wilderness_hut", tags["tourism"])) return edits::Label{.rank = 2};
  return std::nullopt;
}

}  // namespace

void addName(const import::VectorFeature& feature, MapContents& map) {
  const import::Attributes& tags = feature.attributes;
  const import::Shape& shape = feature.shape;
  if (tags["name"].empty()) return;
  std::optional<edits::Label> label;
  dvec2 at(0);
  if (!shape.points.empty()) {
    label = pointLabelOf(tags);
    at = shape.points.front();
  } else if (isStillWater(tags) && !shape.polygons.empty()) {
    const auto sizeOf = [](const import::Polygon& polygon) { return signedArea(polygon.outline); };
    const import::Polygon& largest = *std::ranges::max_element(shape.polygons, {}, sizeOf);
    label = {.rank = std::clamp(std::log2(sizeOf(largest)) / 2 - 5, 0.0, 8.0), .kind = "water"};
    at = import::pointWithin(largest);
  }
  // A town's outline has a node with the same name, but a hut or an island is often only an outline.
  if (!label && !shape.polygons.empty() && (tags["place"].empty() || tags["place"] == "island")) {
    label = pointLabelOf(tags);
    if (label) at = import::pointWithin(shape.polygons.front());
  }
  if (!label) return;
  label->id = feature.id + " name";
  label->at = placesAlong({&at, 1}).front();
  label->text = tags["name"];
  label->rank = std::round(100 * label->rank) / 100;
  map.labels.push_back(*std::move(label));
}

}  // namespace farfield::builder
