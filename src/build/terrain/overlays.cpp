#include "build/terrain/overlays.h"

#include <algorithm>
#include <array>
#include <bit>

#include "build/terrain/build_terrain.h"
#include "build/terrain/field_grid.h"
#include "build/terrain/pyramid_builder.h"
#include "core/hash.h"
#include "import/elevation/survey.h"
#include "import/raster/overlay.h"
#include "import/raster/resample.h"
#include "import/raster/void_fill.h"

namespace farfield::build {
namespace {

using import::Grid, import::Overlay, import::Samples;

/// These bound the number of files, and the memory that one strip of all channels takes.
constexpr int kMaxOverlayCells = 16384, kMaxOverlayRowValues = 131072;

/// Raise it when the same picture gives another drape, so that earlier builds are not reused.
constexpr uint64_t kDrapeRevision = 1;

/// A grid from edge to edge of the world, as fine as `spacing` if the limits allow.
world::Pyramid overlayPyramid(const world::Terrain& terrain, dvec2 spacing, int channels) {
  const Region extent = terrain.heights.extent();
  const double most = std::min(kMaxOverlayCells, kMaxOverlayRowValues / channels);
  const dvec2 cells = glm::clamp(glm::ceil(extent.size() / glm::max(spacing, 1e-3) - 0.01), 1.0, most);
  return {.samples = ivec2(cells) + 1,
          .origin = extent.low,
          .spacing = extent.size() / cells,
          .channels = channels,
          .step = 1.0 / 255};
}

/// Where an overlay lies depends on these.
uint64_t placeKey(const world::Terrain& terrain) {
  const world::Terrain place{.georeference = terrain.georeference, .sourceCentre = terrain.sourceCentre};
  return hashBytes(world::encodeRecord(place));
}

Result<Overlay> openNamedOverlay(const std::filesystem::path& path, const world::Terrain& terrain,
                                 import::Palette palette, const Progress& progress) {
  Result<Overlay> overlay = import::openOverlay(path, terrain, palette);
  if (!overlay) return overlay.error().in(path.string());
  if (overlay->stretched && (overlay->isMap || terrain.georeference)) {
    progress.note(concat("Assumed: ", path.filename().string(), " covers the world from edge to edge, because ",
                         overlay->isMap ? "the elevation" : "it", " has no georeference."));
  }
  for (Grid& color : overlay->picture.colors) color = import::labelled(color, path.string());
  return overlay;
}

Grid laidOver(const Grid& values, const Overlay& overlay, const world::Pyramid& pyramid) {
  using import::Resampling;
  const auto positionFromSample = import::affineMap({{pyramid.spacing.x, 0}, {0, pyramid.spacing.y}, pyramid.origin});
  return import::resampled(values, {pyramid.samples, import::chained(positionFromSample, overlay.sampleFromPosition),
                                    Resampling::Filter::Linear,
                                    overlay.stretched ? Resampling::Outside::NearestEdge : Resampling::Outside::Void});
}

template <class Change>
Grid eachValue(const Grid& grid, const Change& change) {
  return import::adjusted(grid, [change](Samples& samples) {
    std::ranges::transform(samples.pixels, samples.pixels.begin(), change);
    return Status();
  });
}

Grid brightnessOf(const import::Picture& picture) {
  return picture.colors.size() == 1 ? picture.colors.front()
                                    : import::combined(picture.colors, [](vec3 c) { return luminance(c); });
}

Result<Grid> channelOf(const import::Picture& picture, const std::string& name) {
  constexpr std::array<std::string_view, 4> kNames{"red", "green", "blue", "alpha"};
  if (name.empty()) return brightnessOf(picture);
  const auto index = size_t(std::ranges::find(kNames, name) - kNames.begin());
  if (index == kNames.size()) return fail("'", name, "' is no channel. Use red, green, blue or alpha.");
  if (name != "alpha") return picture.colors[std::min(index, picture.colors.size() - 1)];
  if (!picture.alpha) return fail("it has no alpha channel.");
  return picture.alpha;
}

struct Peak {
  float value = 0;

  void fields(auto&& field) { field("value", value); }
};

/// The highest of `values`, which `purpose` tells from others of that overlay. The site remembers it, because finding
/// it reads the whole file.
Result<float> peakOf(const Grid& values, const Overlay& overlay, std::string_view purpose, SiteWriter& site) {
  const std::string name = concat("peak ", purpose);
  FF_TRY(const Peak peak,
         site.cached<Peak>(hashBytes(Bytes(name.begin(), name.end()), overlay.hash), [&]() -> Result<Peak> {
           FF_TRY(const import::Survey found, import::survey(values));
           return Peak{glm::clamp(found.high, 0.0f, FLT_MAX)};
         }));
  return peak.value;
}

/// The value of white. Cameras and satellites store 11 to 14 bits in files of 16, and a GIS turns bytes into floats.
Result<float> whiteOfDrape(const Overlay& overlay, SiteWriter& site) {
  const import::Picture& picture = overlay.picture;
  const bool isFloat = picture.type == import::SampleType::Float;
  if (!isFloat && picture.white < 32767) return picture.white;
  const auto brightest = [white = picture.white](vec3 c) {
    // The type's largest value often marks a collar.
    const float value = std::max({c.r, c.g, c.b});
    return value == white ? 0 : value;
  };
  const auto& colors = picture.colors;
  const Grid values = import::combined(std::array{colors[0], colors[colors.size() / 2], colors.back()}, brightest);
  FF_TRY(const float peak, peakOf(values, overlay, "drape", site));
  // Highlights of linear light stay below the first, and a painted map that is merely dark passes the second.
  const float least = isFloat ? 32 : 0, most = isFloat ? 65535 : overlay.isMap ? 16383 : 4095;
  if (peak <= least || peak > most) return picture.white;
  return float(std::max(std::bit_ceil(uint32_t(peak) + 1) - 1, 255U));
}

/// From 0 to 1 in the overlay's own pixels.
Result<Grid> maskValues(const MaskRecipe& mask, const Overlay& overlay, SiteWriter& site, const Progress& progress) {
  const import::Picture& picture = overlay.picture;
  if (!mask.classes.empty()) {
    FF_TRY(const Grid codes, channelOf(picture, mask.channel.empty() ? "red" : mask.channel));
    return eachValue(codes, [classes = mask.classes](float code) {
      return std::ranges::any_of(classes, [&](int listed) { return float(listed) == code; }) ? 1.0f : 0.0f;
    });
  }
  FF_TRY(Grid values, channelOf(picture, mask.channel));
  FF_TRY(const float peak, peakOf(values, overlay, mask.channel, site));
  // A GIS writes yes and no as 1 and 0, whatever the type.
  const float white = peak <= 1.001f                                             ? 1
                      : picture.type == import::SampleType::Float && peak <= 255 ? 255
                                                                                 : picture.white;
  if (overlay.isMap && peak < white / 2 && white > 1) {
    progress.note(concat(mask.source.filename().string(), " only reaches ", peak, " of ", white,
                         ". If it holds land-cover classes, list those that count with `classes`."));
  }
  values =
      eachValue(values, [white](float value) { return std::isnan(value) ? 0 : glm::clamp(value / white, 0.0f, 1.0f); });
  if (!picture.alpha || !mask.channel.empty()) return values;
  // A painted mask is often white on a transparent ground.
  return import::combined(std::array{values, picture.alpha, picture.alpha},
                          [opaque = picture.white](vec3 v) { return v.x * glm::clamp(v.y / opaque, 0.0f, 1.0f); });
}

uint64_t maskKey(const MaskRecipe& mask, const Overlay& overlay, uint64_t seed) {
  std::string text =
      concat(mask.generated ? mask.generated.key : overlay.hash, " ", mask.channel, " ", int(mask.invert));
  for (const int code : mask.classes) text += concat(" ", code);
  return hashBytes(Bytes(text.begin(), text.end()), seed);
}

}  // namespace

Status buildMasks(world::Terrain& terrain, std::span<const MaskRecipe> masks, SiteWriter& site,
                  const Progress& progress) {
  terrain.masks = {};
  if (masks.empty()) return {};
  if (masks.size() > world::kMaxMasks)
    return fail("there are ", masks.size(), " masks, and the limit is ", world::kMaxMasks, ".");
  std::vector<Overlay> overlays(masks.size());
  dvec2 finest(INFINITY);
  for (size_t i = 0; i < masks.size(); ++i) {
    if (!masks[i].generated) {
      const auto palette = masks[i].classes.empty() ? import::Palette::Expand : import::Palette::KeepIndices;
      FF_TRY(overlays[i], openNamedOverlay(masks[i].source, terrain, palette, progress));
    }
    finest = glm::min(finest, masks[i].generated ? dvec2(masks[i].generated.spacing) : overlays[i].spacing);
  }
  PyramidJob job{overlayPyramid(terrain, finest, int(masks.size())), Content::Colors, {}, placeKey(terrain)};
  job.task = "Masks";
  for (size_t i = 0; i < masks.size(); ++i) {
    const MaskRecipe& mask = masks[i];
    const Result<Grid> values = mask.generated ? gridOfField(mask.generated, job.pyramid, {0, 1})
                                               : maskValues(mask, overlays[i], site, progress);
    if (!values) return values.error().in(mask.source.string());
    job.channels.push_back(eachValue(mask.generated ? *values : laidOver(*values, overlays[i], job.pyramid),
                                     [invert = mask.invert](float value) {
                                       const float share = std::isnan(value) ? 0 : value;
                                       return invert ? 1 - share : share;
                                     }));
    job.key = maskKey(mask, overlays[i], job.key);
  }
  if (std::ranges::any_of(masks, [](const MaskRecipe& mask) { return mask.generated && mask.generated.key == 0; }))
    job.key = 0;
  FF_TRY(const BuiltPyramid built, buildPyramid(job, site, progress));
  terrain.masks = built.pyramid;
  return {};
}

Result<world::Pyramid> buildDrape(const world::Terrain& terrain, const std::filesystem::path& source, SiteWriter& site,
                                  const Progress& progress) {
  FF_TRY(const Overlay overlay, openNamedOverlay(source, terrain, import::Palette::Expand, progress));
  const import::Picture& picture = overlay.picture;
  PyramidJob job{overlayPyramid(terrain, overlay.spacing, 3),
                 Content::Colors,
                 {},
                 overlay.hash + placeKey(terrain) + kDrapeRevision};
  job.task = "Drape";
  FF_TRY(const float white, whiteOfDrape(overlay, site));
  if (white != picture.white) {
    progress.note(
        concat("Assumed: ", white, " is white in ", source.filename().string(), ", which has no value above it."));
  }
  for (size_t channel = 0; channel < 3; ++channel) {
    Grid color = picture.colors[std::min(channel, picture.colors.size() - 1)];
    if (picture.alpha) color = import::voidWhereZero(color, picture.alpha);
    color = eachValue(color, [white, linear = picture.type == import::SampleType::Float && white == 1](float value) {
      const float share = glm::clamp(value / white, 0.0f, 1.0f);
      return linear ? srgbFromLinear(share) : share;
    });
    job.channels.push_back(
        import::labelled(import::fillVoids(laidOver(color, overlay, job.pyramid), progress).grid, "the drape"));
  }
  FF_TRY(const BuiltPyramid built, buildPyramid(job, site, progress));
  return built.pyramid;
}

}  // namespace farfield::build
