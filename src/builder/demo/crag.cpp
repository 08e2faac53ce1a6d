#include "builder/demo/crag.h"

namespace farfield::builder {

std::vector<edits::Edit> demoCrag(const Valley& valley) {
  constexpr float kFromStart = 400;
  // Metres uphill from the road, over it, and along it.
  const auto at = [&](float aside, float over, float ahead) {
    const float z = Valley::kStartZ - kFromStart - ahead, x = Valley::roadX(z);
    return edits::Point{std::round(x + aside), std::round(10.0 * (valley.heightAt({x, z}) + over)) / 10, z};
  };
  const auto placeAt = [&](float aside, float ahead) {
    return edits::Place{at(aside, 0, ahead).x, at(aside, 0, ahead).z};
  };
  const auto passage = [](const char* id, std::vector<edits::Point> path, double radius, std::optional<double> floor) {
    return edits::Dig{
        .id = id, .path = std::move(path), .radius = radius, .roughness = 0.8, .floor = floor, .curved = true};
  };
  return {{edits::Raise{{.path = {placeAt(34, 12), placeAt(36, 62)}, .radius = 30, .edge = 22}, 19}},
          {edits::Fill{passage("arch", {at(17, 5, 36), at(8, 11, 35), at(-1, 12.5, 34), at(-9, 8, 34), at(-13, -3, 35)},
                               3.2, {})}},
          {edits::Fill{passage("arch's foot", {at(-12, 3, 35), at(-15, -3, 36)}, 4.4, {})}},
          {passage("cave",
                   {at(7, 2.4f, 4), at(18, 2, 10), at(32, 2, 22), at(36, 2, 40), at(31, 2, 58), at(17, 2, 68),
                    at(7, 2.4f, 72)},
                   3.4, 2)},
          {passage("hall", {at(36, 4.5, 32), at(38, 4.5, 47)}, 7.5, 4.4)},
          {passage("chimney", {at(37, 8, 43), at(33, 18, 48), at(29, 28, 53)}, 2.4, {})},
          {edits::Light{.id = "fire", .at = at(40, 1.2f, 31), .color = "#ffa050", .intensity = 1.5}}};
}

}  // namespace farfield::builder
