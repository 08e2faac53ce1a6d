#include "import/elevation/crop.h"

#include "import/raster/resample.h"
#include "import/vector/placing.h"

namespace farfield::import {
namespace {

/// The box of the source's samples that a box in `crs` covers.
Result<Region> samplesWithin(Region box, const std::string& crs, const SourceHeights& source) {
  const Placement& placement = *source.placement;
  if (placement.metresPerUnit == 0) {
    const double centre = (placement.mapFromSample * dvec3(dvec2(source.metres.size) / 2.0, 1)).x;
    const dvec2 turns(360 * std::round((centre - (box.low.x + box.high.x) / 2) / 360), 0);
    box = {box.low + turns, box.high + turns};
  }
  FF_TRY(const PointMap mapFromBox, projection(crs, placement.crs));
  return mappedBox(chained(mapFromBox, affineMap(inverted(placement.mapFromSample))), box);
}

Error missedBy(const Region& box, const std::string& crs, const SourceHeights& source) {
  const Placement& placement = *source.placement;
  const Region own = boundsOf(source.metres.size, affineMap(placement.mapFromSample));
  return fail("--bounds misses it. That covers ", describeBox(box, crs), ", and the elevation ",
              describeBox(own, placement.crs), ". Give west, south, east and north, in that order.");
}

}  // namespace

Status cropToBounds(SourceHeights& source, glm::dvec4 bounds, const Progress& progress) {
  if (!source.placement) return fail("it has no coordinates for --bounds to apply to. Leave that out.");
  Placement& placement = *source.placement;
  Region box{{bounds.x, bounds.y}, {bounds.z, bounds.w}};
  const dvec2 largest = glm::max(glm::abs(box.low), glm::abs(box.high));
  const bool inDegrees = !placement.crs.empty() && largest.x <= 360 && largest.y <= 90;
  // Across the date line, the west has the higher longitude.
  if (inDegrees && box.low.x - box.high.x > 180) box.high.x += 360;
  if (box.low.x >= box.high.x || box.low.y >= box.high.y)
    return fail("--bounds must be west, south, east and north, with the first two less than the last two.");
  const std::string crs = inDegrees ? kLonLat : placement.crs;
  FF_TRY(const Region wanted, samplesWithin(box, crs, source));
  const dvec2 last(source.metres.size - 1);
  // A bound that falls on a row of samples takes no further row for its rounding.
  constexpr double kSlack = 1e-3;
  const dvec2 first = glm::max(glm::floor(wanted.low + kSlack), 0.0),
              end = glm::min(glm::ceil(wanted.high - kSlack), last);
  if (!(first.x < end.x && first.y < end.y)) return missedBy(box, crs, source);
  if (std::min(wanted.low.x, wanted.low.y) < -1 || wanted.high.x > last.x + 1 || wanted.high.y > last.y + 1)
    progress.note("The bounds reach past the elevation, and the world ends where that does.");
  FF_CHECK(checkGridSize(end - first + 1.0));
  source.metres = {ivec2(end - first) + 1, [read = source.metres.read, by = ivec2(first)](const Window& window) {
                     return read({window.first + by, window.end + by});
                   }};
  placement.mapFromSample[2] = placement.mapFromSample * dvec3(first, 1);
  return {};
}

}  // namespace farfield::import
