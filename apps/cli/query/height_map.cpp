#include "cli/query/height_map.h"

#include <algorithm>

#include <gdal_priv.h>
#include <tbb/parallel_for.h>

#include "import/native/gdal.h"
#include "import/raster/projection.h"
#include "world/edits/volumes_near.h"
#include "world/grid.h"

namespace farfield::cli {
namespace {

constexpr double kUsualHeights = 4097.0 * 4097, kMostHeights = 16385.0 * 16385, kFinestSpacing = 0.25;

dvec2 heightsAcross(const Region& region, dvec2 spacing) {
  return glm::max(glm::round(region.size() / spacing), 1.0) + 1.0;
}
double countOf(dvec2 size) { return size.x * size.y; }

/// Where the map lies in some coordinate system, whose name may be empty.
struct Placing {
  std::string crs;
  /// Of the first sample, and the steps east and south.
  dvec2 first, east, south;
};

/// Nothing unless the world's grid is straight in that system.
std::optional<Placing> placingIn(const std::string& crs, const HeightMap& map, const world::Georeference& earth) {
  const auto project = import::projection(import::kLonLat, crs);
  if (crs.empty() || !project) return std::nullopt;
  const auto at = [&](double x, double y) {
    return import::mapped(*project, earth.lonLatOf(glm::mix(map.region.low, map.region.high, dvec2(x, y))));
  };
  const dvec2 first = at(0, 0), across = at(1, 0) - first, down = at(0, 1) - first, cells = map.heights.size - 1;
  const double stray = std::max(glm::distance(at(1, 1), first + across + down),
                                glm::distance(at(0.5, 0.5), first + (across + down) / 2.0));
  if (!(stray < 0.25 * glm::length(across) / cells.x)) return std::nullopt;
  // Rounding must not make a grid that is north up look turned.
  const auto tidied = [](dvec2 step) {
    return step * dvec2(glm::greaterThan(glm::abs(step), dvec2(1e-6 * glm::length(step))));
  };
  return Placing{crs, first, tidied(across / cells.x), tidied(down / cells.y)};
}

Placing placingOf(const HeightMap& map, const world::Terrain& terrain) {
  if (const auto& earth = terrain.georeference) {
    if (const auto own = placingIn(earth->crs, map, *earth)) return *own;
    const auto tangent = import::tangentCrs(import::kLonLat, earth->centre);
    if (const auto local = tangent ? placingIn(*tangent, map, *earth) : std::nullopt) return *local;
  }
  return {"",
          terrain.sourceCentre.value_or(dvec2(0)) + map.region.low * dvec2(1, -1),
          {map.spacing().x, 0},
          {0, -map.spacing().y}};
}

template <class Sample>
Result<Bytes> encodeGrey(const char* format, ivec2 size, std::vector<Sample> samples, std::vector<const char*> options,
                         const std::optional<Placing>& placing) {
  constexpr const char* kName = "/vsimem/exported-heights";
  constexpr GDALDataType kType = std::same_as<Sample, float> ? GDT_Float32 : GDT_UInt16;
  options.push_back(nullptr);
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr plain(drivers.GetDriverByName("MEM")->Create("", size.x, size.y, 1, kType, nullptr));
  if (!plain || plain->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, size.x, size.y, samples.data(), size.x, size.y, kType,
                                                  0, 0) != CE_None) {
    return fail("the heights could not be encoded: ", import::gdalMessage());
  }
  if (placing) {
    const dvec2 corner = placing->first - (placing->east + placing->south) / 2.0;
    std::array transform{corner.x, placing->east.x, placing->south.x, corner.y, placing->east.y, placing->south.y};
    GDALSetGeoTransform(plain.get(), transform.data());
    if (OGRSpatialReference crs; crs.SetFromUserInput(placing->crs.c_str()) == OGRERR_NONE) plain->SetSpatialRef(&crs);
    plain->GetRasterBand(1)->SetUnitType("m");
  }
  GDALDatasetUniquePtr(
      drivers.GetDriverByName(format)->CreateCopy(kName, plain.get(), FALSE, options.data(), nullptr, nullptr))
      .reset();
  vsi_l_offset length = 0;
  const std::unique_ptr<GByte, VSIFreeReleaser> bytes(VSIGetMemFileBuffer(kName, &length, TRUE));
  if (!bytes) return fail("the heights could not be encoded: ", import::gdalMessage());
  return Bytes(bytes.get(), bytes.get() + length);
}

}  // namespace

Result<HeightMap> heightMapOf(stream::SiteFolder& site, const Region& region, std::optional<double> spacing) {
  dvec2 step = spacing ? dvec2(*spacing) : site.manifest().terrain.heights.spacing;
  world::Surface whole = site.surface();
  const world::EditKinds edits = whole.edits() ? whole.edits()->kindsIn(region).value_or(0) : 0;
  const bool refined = !spacing && (edits & (world::kEditsHeights | world::kEditsFeatures)) != 0;
  while (refined && step.x / 2 >= kFinestSpacing && countOf(heightsAcross(region, step / 2.0)) <= kUsualHeights)
    step /= 2;
  const dvec2 size = heightsAcross(region, step);
  if (countOf(size) > kMostHeights) {
    return fail("it would have ", size.x, " x ", size.y,
                " heights, and the limit is 16385 x 16385. Give a wider --spacing or a smaller --region.");
  }
  HeightMap map{Raster<float>(size), region};
  constexpr int kBlockShift = 7;
  const world::Box all{ivec2(0), map.heights.size}, blocks = all.coarsened(kBlockShift);
  tbb::parallel_for(0, blocks.area(), [&](int block) {
    world::Surface surface = site.surface();
    const ivec2 first(block % blocks.high.x, block / blocks.high.x);
    world::Box{first, first + 1}.coarsened(-kBlockShift).within(all).forEach([&](ivec2 at) {
      const dvec2 place = region.low + dvec2(at) * map.spacing();
      const auto top = site.manifest().edits.volumes ? world::topmostAt(surface, place) : std::nullopt;
      map.heights.at(at.x, at.y) = float(top ? top->height : surface.height(place).value_or(0));
    });
  });
  FF_CHECK(site.status());
  return map;
}

Result<Bytes> encodeGeoTiff(const HeightMap& map, const world::Terrain& terrain) {
  import::startGdal();
  return encodeGrey("GTiff", map.heights.size, map.heights.pixels, {"COMPRESS=DEFLATE", "PREDICTOR=3", "TILED=YES"},
                    placingOf(map, terrain));
}

Result<Bytes> encodeHeightPng(const HeightMap& map, dvec2 range) {
  import::startGdal();
  std::vector<uint16_t> levels(map.heights.pixels.size());
  std::ranges::transform(map.heights.pixels, levels.begin(), [&](float height) {
    return uint16_t(std::lround(65535 * (height - range.x) / (range.y - range.x)));
  });
  return encodeGrey("PNG", map.heights.size, std::move(levels), {}, std::nullopt);
}

}  // namespace farfield::cli
