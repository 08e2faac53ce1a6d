#include "builder/terrain/vector_mask.h"

#include "core/hash.h"
#include "import/vector/filter.h"
#include "import/vector/stored_vectors.h"
#include "import/vector/vector_file.h"

namespace farfield::builder {
namespace {

constexpr double kUsualMaskWidth = 6, kFinestMaskSpacing = 0.5;
/// Along the world's longer side. All masks of a world share the finest grid, and the default rules' take time.
constexpr double kVectorMaskCells = 4096;

void cover(import::Covered& covered, import::Shape shape, double radius, double buffer) {
  for (const dvec2 point : shape.points) covered.strokes.emplace_back(import::Line{point}, radius + buffer);
  for (import::Line& line : shape.lines) covered.strokes.emplace_back(std::move(line), radius + buffer);
  const auto grow = [&](import::Line ring) {
    ring.push_back(ring.front());
    covered.strokes.emplace_back(std::move(ring), buffer);
  };
  for (import::Polygon& polygon : shape.polygons) {
    if (buffer > 0) {
      grow(polygon.outline);
      std::ranges::for_each(polygon.holes, grow);
    }
    covered.polygons.push_back(std::move(polygon));
  }
}

}  // namespace

bool isVectorMask(const MaskRecipe& mask) {
  const bool hasKeys = !mask.where.empty() || !mask.layer.empty() || !mask.crs.empty() || mask.width || mask.buffer;
  return hasKeys || import::isVectorFile(mask.source);
}

Status checkVectorMask(const MaskRecipe& mask) {
  const Status fits = [&]() -> Status {
    FF_CHECK(import::parseFilter(mask.where));
    FF_TRY(const auto file, import::openVectors(mask.source));
    if (!file && import::isVectorFile(mask.source)) return import::unknownVectorFormat();
    if (!file) return fail("where, layer, crs, width and buffer are for vector files, and this is none.");
    if (mask.channel.empty() && mask.band.empty() && mask.classes.empty()) return {};
    return fail("channel, band and classes are for rasters. Choose among its shapes with `where`.");
  }();
  return fits ? fits : fits.error().in(mask.source.string());
}

Result<VectorMask> VectorMask::read(const MaskRecipe& mask, const world::Terrain& terrain, const Progress& progress) {
  const dvec2 size = terrain.heights.extent().size();
  const double radius = mask.width.value_or(kUsualMaskWidth) / 2, buffer = mask.buffer.value_or(0);
  const auto covered = std::make_shared<import::Covered>();
  VectorMask read{covered, std::max(std::max(size.x, size.y) / kVectorMaskCells, kFinestMaskSpacing)};
  const auto hash = [&](std::span<const dvec2> part) {
    read.key = hashBytes({reinterpret_cast<const uint8_t*>(part.data()), part.size_bytes()}, read.key + 1);
  };
  hash(std::array{dvec2(radius, buffer)});
  uint64_t narrow = 0;
  const auto add = [&](import::VectorFeature& feature) {
    feature.shape.forEachPart(hash);
    narrow += feature.shape.polygons.empty() && 2 * (radius + buffer) < read.spacing;
    cover(*covered, std::move(feature.shape), radius, buffer);
    return Status();
  };
  // The outermost samples stand for ground beyond the edge too.
  const import::VectorQuery query{mask.layer, mask.where, mask.crs, radius + buffer + read.spacing};
  FF_TRY(const import::VectorSummary summary, import::readVectorFile(mask.source, terrain, query, add));
  const std::string name = mask.source.filename().string();
  for (const std::string& note : summary.notes) progress.note(concat(name, ": ", note, "."));
  if (summary.given == 0) {
    progress.note(concat(name, " has no shape in this world", mask.where.empty() ? "" : " that passes `where`",
                         ", so the mask matches ", mask.invert ? "everything." : "nothing."));
  }
  if (2 * narrow > summary.given) {
    progress.note(concat("The lines and points of ", name, " are narrower than the mask's cells of ",
                         std::round(read.spacing), " m, and so are faint. As [[features]] they stay sharp."));
  }
  return read;
}

}  // namespace farfield::builder
