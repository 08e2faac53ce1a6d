#include "builder/terrain/raster_contents.h"

#include <algorithm>
#include <cfloat>

#include "core/hash.h"

namespace farfield::builder {

Result<RasterContents> contentsOf(const import::Grid& values, const import::Window& window, uint64_t key,
                                  std::string_view purpose, SiteWriter& site) {
  const std::string name =
      concat("contents ", purpose, " ", window.first.x, " ", window.first.y, " ", window.end.x, " ", window.end.y);
  return site.cached<RasterContents>(hashBytes(Bytes(name.begin(), name.end()), key), [&]() -> Result<RasterContents> {
    RasterContents found;
    float last = NAN;
    for (int top = window.first.y; top < window.end.y; top += 256) {
      FF_TRY(const import::Samples band, values.read(window.within({{0, top}, {window.end.x, top + 256}})));
      for (const float value : band.pixels) {
        if (std::exchange(last, value) == value || !(std::abs(value) <= FLT_MAX)) continue;
        found.peak = std::max(found.peak, value);
        if (found.distinct.size() == RasterContents::kMostListed) continue;
        const auto place = std::ranges::lower_bound(found.distinct, value);
        if (place == found.distinct.end() || *place != value) found.distinct.insert(place, value);
      }
    }
    return found;
  });
}

}  // namespace farfield::builder
