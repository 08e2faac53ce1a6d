#include "builder/sources/raster_kind.h"

#include <algorithm>
#include <bit>

#include "builder/rules/world_cover_classes.h"
#include "core/name_words.h"
#include "import/elevation/color_heights.h"
#include "import/elevation/height_file.h"
#include "import/packed_files.h"
#include "import/raster/named_tiles.h"
#include "import/raster/raster_names.h"

namespace farfield::builder {
namespace {

using enum SourceKind;

/// Enough of a picture to judge it by, in memory.
Result<import::RasterFile> middleOf(import::RasterFile file) {
  constexpr int kReach = 256;
  const ivec2 middle = file.picture.size() / 2;
  const import::Window window = import::Window{middle, middle}.grown(kReach).within(file.picture.colors[0].whole());
  for (import::Grid& color : file.picture.colors) {
    FF_TRY(import::Samples samples, color.read(window));
    color = import::gridInMemory(std::move(samples));
  }
  file.picture.alpha = {};
  return file;
}

/// Heights in steps of ten would be as likely to be one of its classes, but seldom come as bytes.
bool holdsWorldCover(const import::RasterFile& middle, bool isNamedSo) {
  const import::Picture& picture = middle.picture;
  if (picture.colors.size() != 1 || !(isNamedSo || (middle.placement && picture.type == import::SampleType::Uint8)))
    return false;
  const Result<import::Samples> codes = picture.colors[0].read(picture.colors[0].whole());
  if (!codes) return false;
  // A map of yes and no may hold 0 and 100.
  const auto tells = [](float code) { return isWorldCoverClass(code) && code != 100; };
  return (isNamedSo || std::ranges::any_of(codes->pixels, tells)) &&
         std::ranges::all_of(codes->pixels, [](float code) { return !(code > 0) || isWorldCoverClass(code); });
}

Result<std::vector<SourceKind>> kindsOf(const import::RasterFile& file, const std::filesystem::path& path) {
  const Words name = wordsOf(path.stem().string());
  const auto says = [&](std::string_view list) {
    return std::ranges::any_of(name, [&](const std::string& word) { return isAmong(list, word); });
  };
  const bool namesMask = says("mask masks splat splatmap cover landcover worldcover classes weights density");
  const bool namesHeights = says("height heights heightmap dem dtm dsm elevation terrain");
  FF_TRY(import::RasterFile middle, middleOf(file));
  if (!namesHeights && holdsWorldCover(middle, isNamedAsWorldCover(path)))
    return std::vector{LandCover, Mask, Elevation};
  const Result<std::string> encoding = import::reduceToHeights(middle, "", std::nullopt, {});
  if (encoding && !encoding->empty())
    return namesMask ? std::vector{Mask, Elevation} : std::vector{Elevation, Orthophoto, Mask};
  if (encoding) {
    const bool likeHeights = !namesMask && (namesHeights || file.picture.type != import::SampleType::Uint8);
    return likeHeights ? std::vector{Elevation, Mask} : std::vector{Mask, Elevation};
  }
  if (namesMask) return std::vector{Mask, Orthophoto};
  if (file.placement) return std::vector{Orthophoto, Mask};
  const ivec2 size = file.picture.size();
  const bool likeTexture = size.x == size.y && std::has_single_bit(uint32_t(size.x)) &&
                           !says("ortho orthophoto drape satellite aerial colormap");
  return likeTexture ? std::vector{Material, Orthophoto, Mask} : std::vector{Orthophoto, Mask, Material};
}

}  // namespace

Result<RasterKind> kindOfRaster(const std::filesystem::path& file) {
  FF_TRY(const auto names, import::rasterNames(file));
  const std::string& name = names.front();
  // What else a headerless file needs is asked for when it is built.
  if (import::isRawFile(name)) return RasterKind{{Elevation}, import::tileNameOf(name).has_value(), {file}};
  FF_TRY(const import::RasterFile raster, import::openRasterFile(name, {import::Palette::KeepIndicesOfMaps, "", true}));
  RasterKind kind{.isTile = raster.placement || import::tileNameOf(name)};
  FF_TRY(kind.kinds, kindsOf(raster, file));
  for (const std::string& part : raster.files) kind.files.push_back(import::fileBehind(part));
  return kind;
}

}  // namespace farfield::builder
