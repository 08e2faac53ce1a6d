#include "builder/terrain/overlays.h"

#include <algorithm>
#include <array>
#include <bit>

#include "builder/terrain/build_terrain.h"
#include "builder/terrain/field_grid.h"
#include "builder/terrain/file_limit.h"
#include "builder/terrain/mask_values.h"
#include "builder/terrain/pyramid_builder.h"
#include "builder/terrain/raster_contents.h"
#include "builder/terrain/vector_mask.h"
#include "core/hash.h"
#include "import/raster/overlay.h"
#include "import/raster/resample.h"
#include "import/raster/void_fill.h"

namespace farfield::builder {
namespace {

using import::Grid, import::Overlay;

/// These bound the memory that one strip of all channels takes.
constexpr int kMaxOverlayCells = 16384, kMaxOverlayRowValues = 131072;

/// Raise it when the same picture gives another drape, so that earlier builds are not reused.
constexpr uint64_t kDrapeRevision = 2;

/// A grid from edge to edge of the world, as fine as `spacing` if the limits allow, in at most `files` tiles.
world::Pyramid overlayPyramid(const world::Terrain& terrain, dvec2 spacing, int channels, int files) {
  const Region extent = terrain.heights.extent();
  for (int most = std::min(kMaxOverlayCells, kMaxOverlayRowValues / channels);; most -= 256) {
    const dvec2 cells = glm::clamp(glm::ceil(extent.size() / glm::max(spacing, 1e-3) - 0.01), 1.0, double(most));
    world::Pyramid pyramid{.samples = ivec2(cells) + 1,
                           .origin = extent.low,
                           .spacing = extent.size() / cells,
                           .channels = channels,
                           .step = 1.0 / 255};
    if (fitTiles(pyramid, files)) return pyramid;
  }
}

/// Where an overlay lies depends on these.
uint64_t placeKey(const world::Terrain& terrain) {
  const world::Terrain place{.georeference = terrain.georeference, .sourceCentre = terrain.sourceCentre};
  return hashBytes(world::encodeRecord(place));
}

void noteStretching(const Overlay& overlay, const std::filesystem::path& path, const std::string& key,
                    const world::Terrain& terrain, const Progress& progress) {
  const bool isMap = overlay.file.placement.has_value();
  if (!overlay.stretched || !(isMap || terrain.georeference)) return;
  progress.assume(concat(path.filename().string(), " covers the world from edge to edge, because ",
                         isMap ? "the elevation" : "it", " has no georeference."),
                  {key});
}

Grid laidOver(const Grid& values, const Overlay& overlay, const world::Pyramid& pyramid) {
  using import::Resampling;
  const auto positionFromSample = import::affineMap({{pyramid.spacing.x, 0}, {0, pyramid.spacing.y}, pyramid.origin});
  return import::resampled(values, {pyramid.samples, import::chained(positionFromSample, overlay.sampleFromPosition),
                                    Resampling::Filter::Linear,
                                    overlay.stretched ? Resampling::Outside::NearestEdge : Resampling::Outside::Void});
}

/// The value of white. Cameras and satellites store 11 to 14 bits in files of 16, and a GIS turns bytes into floats.
Result<float> whiteOfDrape(const Overlay& overlay, SiteWriter& site) {
  const import::Picture& picture = overlay.file.picture;
  const bool isFloat = picture.type == import::SampleType::Float;
  if (!isFloat && picture.white < 32767) return picture.white;
  const auto brightest = [white = picture.white](vec3 c) {
    // The type's largest value often marks a collar.
    const float value = std::max({c.r, c.g, c.b});
    return value == white ? 0 : value;
  };
  const auto& colors = picture.colors;
  const Grid values = import::combined(std::array{colors[0], colors[colors.size() / 2], colors.back()}, brightest);
  FF_TRY(const RasterContents found, contentsOf(values, values.whole(), overlay.hash, "drape", site));
  const float peak = found.peak;
  // Highlights of linear light stay below the first, and a painted map that is merely dark passes the second.
  const float least = isFloat ? 32 : 0, most = isFloat ? 65535 : overlay.file.placement ? 16383 : 4095;
  if (peak <= least || peak > most) return picture.white;
  return float(std::max(std::bit_ceil(uint32_t(peak) + 1) - 1, 255U));
}

/// A mask that is ready to be laid on a grid, whatever it comes from.
struct OpenMask {
  dvec2 spacing{1};
  /// Zero if it is not to be reused.
  uint64_t key = 0;
  std::function<Grid(const world::Pyramid&)> on;
};

Result<OpenMask> openSource(const MaskRecipe& mask, const world::Terrain& terrain, SiteWriter& site,
                            const Progress& progress) {
  if (const Field& field = mask.generated) {
    return OpenMask{dvec2(field.spacing), field.key,
                    [field](const world::Pyramid& pyramid) { return gridOfField(field, pyramid, {0, 1}); }};
  }
  if (isVectorMask(mask)) {
    FF_TRY(const VectorMask shapes, VectorMask::read(mask, terrain, progress));
    return OpenMask{dvec2(shapes.spacing), shapes.key, std::bind_front(&VectorMask::on, shapes)};
  }
  FF_TRY(const MaskValues file, openMask(mask, terrain, site, progress));
  noteStretching(file.overlay, mask.source, mask.table + ".mask", terrain, progress);
  return OpenMask{file.overlay.spacing, file.overlay.hash,
                  [file](const world::Pyramid& pyramid) { return laidOver(file.shares, file.overlay, pyramid); }};
}

uint64_t maskKey(const MaskRecipe& mask, uint64_t ofSource, uint64_t seed) {
  std::string text = concat(ofSource, " ", mask.channel, " ", int(mask.invert));
  for (const int code : mask.classes) text += concat(" ", code);
  return hashBytes(Bytes(text.begin(), text.end()), seed);
}

Grid leastOf(const Grid& a, const Grid& b) {
  return {a.size, [a, b](const import::Window& window) -> Result<import::Samples> {
            FF_TRY(import::Samples least, a.read(window));
            FF_TRY(const import::Samples others, b.read(window));
            std::ranges::transform(least.pixels, others.pixels, least.pixels.begin(), std::ranges::min);
            return least;
          }};
}

/// With its inversion, and the rest of its list.
Result<OpenMask> openWhole(const MaskRecipe& mask, const world::Terrain& terrain, SiteWriter& site,
                           const Progress& progress) {
  FF_TRY(OpenMask whole, openSource(mask, terrain, site, progress));
  if (whole.key != 0) whole.key = maskKey(mask, whole.key, 0);
  whole.on = [on = whole.on, invert = mask.invert](const world::Pyramid& pyramid) {
    return eachValue(on(pyramid), [invert](float value) {
      const float share = std::isnan(value) ? 0 : value;
      return invert ? 1 - share : share;
    });
  };
  for (const MaskRecipe& recipe : mask.others) {
    FF_TRY(const OpenMask other, openWhole(recipe, terrain, site, progress));
    whole = {glm::min(whole.spacing, other.spacing), maskKey({}, other.key, whole.key),
             [a = whole.on, b = other.on](const world::Pyramid& pyramid) { return leastOf(a(pyramid), b(pyramid)); }};
  }
  return whole;
}

}  // namespace

Status buildMasks(world::Terrain& terrain, std::span<const MaskRecipe> masks, int otherFiles, SiteWriter& site,
                  const Progress& progress) {
  terrain.masks = {};
  if (masks.empty()) return {};
  if (masks.size() > world::kMaxMasks)
    return fail("there are ", masks.size(), " masks, and the limit is ", world::kMaxMasks, ".");
  std::vector<OpenMask> opened;
  dvec2 finest(INFINITY);
  for (const MaskRecipe& mask : masks) {
    FF_TRY(opened.emplace_back(), openWhole(mask, terrain, site, progress));
    finest = glm::min(finest, opened.back().spacing);
  }
  PyramidJob job{overlayPyramid(terrain, finest, int(masks.size()), filesLeft(terrain, otherFiles)),
                 Content::Colors,
                 {},
                 placeKey(terrain)};
  job.task = "Masks";
  for (const OpenMask& mask : opened) {
    job.channels.push_back(mask.on(job.pyramid));
    job.key = maskKey({}, mask.key, job.key);
  }
  if (std::ranges::count(opened, 0U, &OpenMask::key) > 0) job.key = 0;
  FF_TRY(const BuiltPyramid built, buildPyramid(job, site, progress));
  terrain.masks = built.pyramid;
  return {};
}

Result<world::Pyramid> buildDrape(const world::Terrain& terrain, const std::filesystem::path& source, int files,
                                  SiteWriter& site, const Progress& progress) {
  FF_TRY(const Overlay overlay, import::openOverlay(source, terrain, {}));
  noteStretching(overlay, source, "terrain.drape", terrain, progress);
  const import::Picture& picture = overlay.file.picture;
  PyramidJob job{overlayPyramid(terrain, overlay.spacing, 3, files),
                 Content::Colors,
                 {},
                 overlay.hash + placeKey(terrain) + kDrapeRevision};
  job.task = "Drape";
  const Result<float> found = whiteOfDrape(overlay, site);
  if (!found) return found.error().in(source.string());
  const float white = *found;
  if (white != picture.white) {
    progress.assume(concat(white, " is white in ", source.filename().string(), ", which has no value above it."),
                    {"terrain.drape"});
  }
  for (size_t channel = 0; channel < 3; ++channel) {
    Grid color = picture.colors[std::min(channel, picture.colors.size() - 1)];
    if (picture.alpha) color = import::voidWhereZero(color, picture.alpha);
    color = eachValue(color, [white, linear = picture.type == import::SampleType::Float && white == 1](float value) {
      const float share = glm::clamp(value / white, 0.0f, 1.0f);
      return linear ? srgbFromLinear(share) : share;
    });
    job.channels.push_back(
        import::labelled(import::fillVoids(laidOver(color, overlay, job.pyramid), progress).grid, source.string()));
  }
  FF_TRY(const BuiltPyramid built, buildPyramid(job, site, progress));
  return built.pyramid;
}

}  // namespace farfield::builder
