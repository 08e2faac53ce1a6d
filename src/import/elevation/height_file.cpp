#include "import/elevation/height_file.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>

#include "core/name_words.h"
#include "import/elevation/color_heights.h"
#include "import/elevation/grid_summary.h"
#include "import/elevation/raw_heights.h"
#include "import/letter_case.h"
#include "import/raster/raster_names.h"
#include "import/raster/void_fill.h"
#include "world/pyramid.h"

namespace farfield::import {
namespace {

constexpr double kAssumedSpacing = 10;
/// The mean gradient of mountain country, which a file without a scale is given.
constexpr double kAssumedGradient = 0.35;

Result<RasterFile> openRawFile(const std::string& name, const std::string& extension, const ElevationOptions& options,
                               const Progress& progress) {
  const auto stream = std::make_shared<std::ifstream>(name, std::ios::binary);
  FF_TRY(const RawLayout layout, inferRawLayout(*stream, extension, options));
  progress.advise(concat("Read as raw heights: ", layout.size.x, " x ", layout.size.y, ", ", layout.describe(),
                         " (--raw-size, --raw-type, --byte-order)."),
                  {"terrain.raw_size", "terrain.raw_type", "terrain.byte_order"});
  const Grid grid{layout.size, [stream, layout, mutex = std::make_shared<std::mutex>()](const Window& window) {
                    const std::scoped_lock lock(*mutex);
                    return readRaw(*stream, layout, window);
                  }};
  using enum SampleType;
  constexpr std::array kTypes{Uint8, Uint16, OtherInteger, OtherInteger, OtherInteger, Float};
  constexpr std::array kWhites{255.0f, 65535.0f, 32767.0f, 4294967295.0f, 2147483647.0f, 1.0f};
  return RasterFile{.picture = {{grid}, {}, kTypes[size_t(layout.type)], kWhites[size_t(layout.type)]},
                    .files = {name}};
}

Result<RasterFile> openAnyFile(const std::string& name, const ElevationOptions& options, const Progress& progress) {
  const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
  if (isRawFile(name)) return openRawFile(name, extension, options, progress);
  const bool inColors = !options.encoding.empty();
  Result<RasterFile> file = openRasterFile(
      name, {inColors ? Palette::Expand : Palette::KeepIndicesOfMaps, options.band, !inColors}, progress);
  if (!file && (options.rawSize || !options.rawType.empty())) return openRawFile(name, extension, options, progress);
  return file;
}

/// Files often leave their nodata value undeclared. A picture that is scaled to a range uses every value, so it has
/// none.
Grid withCustomaryVoids(const RasterFile& file, const ElevationOptions& options) {
  const Picture& picture = file.picture;
  const bool isUnsigned = picture.type == SampleType::Uint8 || picture.type == SampleType::Uint16;
  const bool inMetres = file.placement && !options.heightRange && file.scale == 1;
  const auto stated = float(options.nodata.value_or(NAN));
  const float white = inMetres && picture.white > 255 ? picture.white : NAN;
  if (isUnsigned && std::isnan(stated) && std::isnan(white)) return picture.colors.front();
  const bool wideIntegers = picture.white > 65535;
  const float lowest = wideIntegers ? -2e9f : -99990, highest = wideIntegers ? INFINITY : 1e9f;
  const float endOf16Bits = isUnsigned || (wideIntegers && file.scale != 1) ? NAN : 32767;
  return adjusted(picture.colors.front(), [=](Samples& samples) {
    for (float& v : samples.pixels) {
      // Without branches, the loop vectorises.
      const int marks = int(v == stated) | int(v == white) | int(v == -9999) | int(v == -32768) |
                        int(std::abs(v) == endOf16Bits) | int(v < lowest) | int(v > highest);
      v = marks ? NAN : v;
    }
    return Status();
  });
}

/// A stored value means `offset + scale * value` metres.
struct HeightScale {
  double scale = 1, offset = 0;
  /// Made up to suit the assumed spacing.
  bool assumed = false;

  static HeightScale spanning(dvec2 values, dvec2 metres) {
    const double scale = (metres.y - metres.x) / (values.y > values.x ? values.y - values.x : 1);
    return {scale, metres.x - scale * values.x};
  }
};

/// Reads the grid at most once, and only if asked.
using LazySummary = std::function<Result<GridSummary>()>;

bool isNormalised(const GridSummary& values) { return values.low >= -1.01f && values.high <= 1.01f; }

Result<HeightScale> scaleForRange(const Picture& picture, dvec2 range, const LazySummary& values,
                                  const Progress& progress) {
  if (picture.type == SampleType::Uint8 || picture.type == SampleType::Uint16)
    return HeightScale::spanning({0, picture.white}, range);
  FF_TRY(const GridSummary found, values());
  if (picture.type == SampleType::Float && isNormalised(found)) {
    return HeightScale::spanning({found.low < -0.01f ? -1 : 0, 1}, range);
  }
  if (picture.white == 4294967295.0f) return HeightScale::spanning({0, picture.white}, range);
  progress.assume(concat("--height-range spans the file's own values, ", found.low, " to ", found.high, "."),
                  {"terrain.height_range"});
  return HeightScale::spanning({found.low, found.high}, range);
}

/// For a picture or a raw file, which names no unit.
Result<HeightScale> assumeScale(const Picture& picture, double spacing, const LazySummary& values,
                                const Progress& progress) {
  FF_TRY(const GridSummary found, values());
  const bool likeMetres = picture.type == SampleType::Float ? !isNormalised(found) && found.high < world::kMaxHeight
                                                            : picture.type != SampleType::Uint8 && found.high <= 9000;
  if (likeMetres) {
    progress.assume("the values are heights in metres (--height-range LOW,HIGH or --height-scale).",
                    {"terrain.height_range", "terrain.height_scale"});
    return HeightScale();
  }
  const double width = spacing * (std::max(picture.size().x, picture.size().y) - 1);
  const double relief = roughly(std::min(width / 8, 4000.0));
  progress.assume(
      concat("the file has no scale, so its heights run from 0 to ", relief, " m (--height-range LOW,HIGH)."),
      {"terrain.height_range"});
  HeightScale scale = HeightScale::spanning({found.low, found.high}, {0, relief});
  scale.assumed = true;
  return scale;
}

Result<HeightScale> chooseScale(const RasterFile& file, const ElevationOptions& options, const LazySummary& values,
                                const Progress& progress) {
  if (options.heightRange) return scaleForRange(file.picture, *options.heightRange, values, progress);
  std::optional<double> unit = options.heightScale ? options.heightScale : file.heightUnit;
  if (!unit && file.placement) {
    const double across = file.placement->metresPerUnit;
    unit = std::abs(across - 0.3048) < 1e-3 ? across : 1;
    if (*unit != 1)
      progress.assume("the heights are in feet, as the coordinates are (--height-scale 1 for metres).",
                      {"terrain.height_scale"});
  } else if (unit && *unit != 1 && !options.heightScale) {
    progress.note(concat("The file's unit of height is ", *unit, " m."));
  }
  if (file.downwards) {
    progress.note("The file's vertical axis points down, so its values are depths.");
    unit = -std::abs(unit.value_or(1));
  }
  if (unit || file.scale != 1 || file.offset != 0)
    return HeightScale{file.scale * unit.value_or(1), file.offset * unit.value_or(1)};
  return assumeScale(file.picture, options.spacing.value_or(kAssumedSpacing), values, progress);
}

/// One of 1, 2, 3, 5, 10, 20 and so on.
double roundSpacing(double metres) {
  const double decade = std::pow(10, std::floor(std::log10(metres))), leading = metres / decade;
  return decade * (leading < 1.5 ? 1 : leading < 2.5 ? 2 : leading < 4 ? 3 : leading < 7 ? 5 : 10);
}

Grid inMetres(const Grid& values, HeightScale scale) {
  return adjusted(values, [scale](Samples& samples) -> Status {
    if (scale.scale != 1 || scale.offset != 0) {
      for (float& value : samples.pixels) value = float(scale.offset + scale.scale * value);
    }
    if (std::ranges::count_if(samples.pixels, [](float value) { return std::abs(value) > world::kMaxHeight; }) == 0)
      return {};
    return fail("it has heights beyond ", int(world::kMaxHeight / 1000),
                " km. Give its unit with --height-scale or --height-range, ",
                "or the value that marks voids with --nodata.");
  });
}

}  // namespace

bool isRawFile(const std::string& name) {
  std::error_code error;
  const bool hasHeader = std::filesystem::exists(std::filesystem::path(name).replace_extension(".hdr"), error) ||
                         std::filesystem::exists(name + ".hdr", error);
  return isAmong("raw r8 r16 r32 f32 bin dat", extensionOf(name)) && !hasHeader;
}

Result<RasterFile> openHeightFile(const std::string& name, const ElevationOptions& options, const Progress& progress) {
  FF_TRY(RasterFile file, openAnyFile(name, options, progress));
  // Only the part within the bounds need fit.
  if (!options.bounds) FF_CHECK(checkGridSize(file.picture.size()));
  if (options.crs.empty()) return file;
  if (!file.placement)
    return fail("it has no coordinates for --crs to apply to. Leave that out, and give --spacing M.");
  if (file.placement->crs.empty()) FF_CHECK(file.placement->assignCrs(options.crs));
  return file;
}

Result<SourceHeights> heightsOf(RasterFile file, const ElevationOptions& options, const Progress& progress) {
  const bool isMap = file.placement && !file.placement->crs.empty();
  FF_TRY(const std::string encoding,
         reduceToHeights(file, options.encoding, isMap ? file.placement->cellSize() : options.spacing, progress));
  const Grid stored = withCustomaryVoids(file, options);
  const LazySummary values = [&stored, found = std::optional<GridSummary>()]() mutable -> Result<GridSummary> {
    if (!found) {
      FF_TRY(found, summaryOf(stored));
    }
    if (found->low > found->high) return nothingButVoids();
    return *found;
  };
  FF_TRY(const HeightScale scale, chooseScale(file, options, values, progress));
  if (!std::isnormal(scale.scale) || !(std::abs(scale.offset) < 1e9))
    return fail("its scale or offset of heights is not usable.");

  SourceHeights heights{
      .metres = inMetres(stored, scale), .placement = file.placement, .encoding = encoding, .files = file.files};
  heights.quantum = file.picture.type == SampleType::Float ? 0 : std::abs(scale.scale);
  heights.lowest = scale.offset;
  heights.eightBit = file.picture.type == SampleType::Uint8;
  if (heights.placement) return heights;

  heights.spacing = options.spacing.value_or(kAssumedSpacing);
  if (options.spacing) return heights;
  if (!scale.assumed) {
    FF_TRY(const GridSummary found, values());
    const double rise = found.meanRise * std::abs(scale.scale);
    if (rise > 0) heights.spacing = roundSpacing(std::clamp(rise / kAssumedGradient, 1.0, 1000.0));
  }
  progress.assume(
      concat("the file does not say how large it is, so its samples are ", heights.spacing, " m apart (--spacing M)."),
      {"terrain.spacing"});
  return heights;
}

}  // namespace farfield::import
