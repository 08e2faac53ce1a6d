#include "import/raster/stored_raster.h"

#include <algorithm>
#include <mutex>

#include <gdal_priv.h>

#include "import/image_file.h"
#include "import/native/crs.h"
#include "import/native/gdal.h"

namespace farfield::import {
namespace {

constexpr int64_t kMaxBlockPixels = int64_t(1) << 30;

/// A dataset serves one thread at a time.
struct SharedDataset {
  Dataset dataset;
  std::mutex mutex;
};

Grid gridOfBand(const std::shared_ptr<SharedDataset>& shared, GDALRasterBand* band) {
  return {{band->GetXSize(), band->GetYSize()}, [shared, band](const Window& window) -> Result<Samples> {
            Samples samples(window.size());
            const std::scoped_lock lock(shared->mutex);
            CPLErrorReset();
            if (band->RasterIO(GF_Read, window.first.x, window.first.y, samples.size.x, samples.size.y,
                               samples.pixels.data(), samples.size.x, samples.size.y, GDT_Float32, 0, 0) != CE_None) {
              return fail("the file is damaged or cut short (", gdalMessage(), ").");
            }
            return samples;
          }};
}

/// Bands overlap, and a format such as PNG would decode from the top again for a row that has left GDAL's cache.
void keepRowsCached(GDALDataset& dataset, int blockRows) {
  const GIntBig rowBytes = GIntBig(dataset.GetRasterXSize()) * std::min(dataset.GetRasterCount(), 4) *
                           GDALGetDataTypeSizeBytes(dataset.GetRasterBand(1)->GetRasterDataType());
  const GIntBig wanted = std::min(rowBytes * std::max(1280, blockRows + 1), GIntBig(2) << 30);
  GDALSetCacheMax64(std::max(GDALGetCacheMax64(), wanted));
}

SampleType sampleTypeOf(GDALDataType type) {
  if (type == GDT_Byte) return SampleType::Uint8;
  if (type == GDT_UInt16) return SampleType::Uint16;
  return GDALDataTypeIsFloating(type) ? SampleType::Float : SampleType::OtherInteger;
}

Band::Role roleOf(GDALColorInterp role) {
  using enum Band::Role;
  return role == GCI_RedBand     ? Red
         : role == GCI_GreenBand ? Green
         : role == GCI_BlueBand  ? Blue
         : role == GCI_AlphaBand ? Alpha
                                 : None;
}

Band describeBand(const std::shared_ptr<SharedDataset>& shared, GDALRasterBand& from) {
  const GDALDataType type = from.GetRasterDataType();
  const char* statedBits = from.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
  const auto bits = statedBits ? parseNumber(statedBits) : std::nullopt;
  Band band{.values = gridOfBand(shared, &from),
            .type = sampleTypeOf(type),
            .bits = bits >= 1 && bits <= 64 ? int(*bits) : GDALGetDataTypeSizeBits(type) - GDALDataTypeIsSigned(type),
            .role = roleOf(from.GetColorInterpretation()),
            .description = from.GetDescription(),
            .unit = from.GetUnitType(),
            .scale = from.GetScale(),
            .offset = from.GetOffset()};
  if (const char* positive = from.GetMetadataItem("positive")) band.positive = positive;
  int declared = 0;
  if (const double nodata = from.GetNoDataValue(&declared); declared) band.nodata = nodata;
  if ((from.GetMaskFlags() & (GMF_PER_DATASET | GMF_ALPHA)) == GMF_PER_DATASET)
    band.mask = gridOfBand(shared, from.GetMaskBand());
  const GDALColorTable* table = from.GetColorTable();
  for (int i = 0; table && i < table->GetColorEntryCount(); ++i) {
    const GDALColorEntry& entry = *table->GetColorEntry(i);
    band.palette.emplace_back(entry.c1, entry.c2, entry.c3, entry.c4);
  }
  return band;
}

Result<StoredRaster> describeBands(const Dataset& dataset) {
  ivec2 block{0};
  dataset->GetRasterBand(1)->GetBlockSize(&block.x, &block.y);
  if (int64_t(block.x) * block.y > kMaxBlockPixels) {
    return fail("it is stored in blocks of ", block.x, " x ", block.y, " pixels. Save it as a tiled GeoTIFF.");
  }
  keepRowsCached(*dataset, block.y);
  const auto shared = std::make_shared<SharedDataset>(dataset);
  StoredRaster raster{.format = dataset->GetDriverName()};
  for (GDALRasterBand* band : dataset->GetBands()) raster.bands.push_back(describeBand(shared, *band));
  const char* alpha = dataset->GetRasterBand(dataset->GetRasterCount())->GetMetadataItem("ALPHA", "IMAGE_STRUCTURE");
  raster.premultiplied = alpha && std::string_view(alpha) == "PREMULTIPLIED";
  return raster;
}

/// A VRT lists the files that it joins, but not their sidecars. One VRT cannot join another.
std::vector<std::string> filesOf(GDALDataset& dataset, const std::string& name) {
  std::vector<std::string> files = CPLStringList(dataset.GetFileList());
  const bool joinsFiles = EQUAL(CPLGetExtensionSafe(name.c_str()).c_str(), "vrt");
  for (size_t i = 0, joined = joinsFiles ? files.size() : 0; i < joined; ++i) {
    const GDALDatasetUniquePtr part(GDALDataset::Open(files[i].c_str(), GDAL_OF_RASTER));
    const std::vector<std::string> sidecars = CPLStringList(part ? part->GetFileList() : nullptr);
    files.insert(files.end(), sidecars.begin(), sidecars.end());
  }
  files.push_back(name);
  return files;
}

}  // namespace

bool hasRoomForImage(ivec2 /*size*/) { return true; }

Status checkRoomForGrid(dvec2 /*size*/) { return {}; }

Result<StoredRaster> openStoredRaster(const std::string& name) {
  FF_TRY(const Dataset dataset, openRaster(name));
  FF_TRY(StoredRaster raster, describeBands(dataset));
  if (GDALGeoTransform t; dataset->GetGeoTransform(t) == CE_None)
    raster.mapFromPixel = Affine({t[1], t[4]}, {t[2], t[5]}, {t[0], t[3]});
  if (const OGRSpatialReference* crs = dataset->GetSpatialRef()) raster.crs = describeCrs(*crs);
  raster.files = filesOf(*dataset, name);
  return raster;
}

Result<StoredRaster> openStoredImage(std::span<const uint8_t> file) {
  FF_TRY(const Dataset dataset, openRaster(file));
  return describeBands(dataset);
}

}  // namespace farfield::import
