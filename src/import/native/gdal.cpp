#include "import/native/gdal.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <string_view>

#include <cpl_http.h>
#include <cpl_vsi_virtual.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

#include "core/native/platform.h"
#include "import/native/netcdf/netcdf_dataset.h"
#include "import/native/vrt.h"
#include "import/native/xyz_points.h"
#include "import/packed_files.h"
#include "import/raster/raster_names.h"
#include "import/vector/drivers.h"

namespace farfield::import {
namespace {

/// Formats that hold their own pixels. Those that describe where pixels are (WMS, MRF, tile indexes, PDS labels
/// and the like) would let a downloaded file publish any other.
constexpr auto kRasterDrivers = std::to_array<std::string_view>(
    {"GTiff",   "COG",  "PNG",     "JPEG", "WEBP", "BMP", "GIF",  "PNM",        "TGA",     "SRTMHGT",        "DTED",
     "AAIGrid", "EHdr", "ENVI",    "HFA",  "AIG",  "XYZ", "BT",   "HF2",        "USGSDEM", "Terragen",       "Leveller",
     "GSAG",    "GSBG", "GS7BG",   "SAGA", "RST",  "GXF", "ZMap", "JDEM",       "ISG",     "GRASSASCIIGrid", "SIGDEM",
     "RRASTER", "ACE2", "NWT_GRD", "GPKG", "GTX",  "MEM", "VRT",  "JP2OpenJPEG"});

void findGdalData() {
  const auto prefix = binaryOf(reinterpret_cast<const void*>(&GDALAllRegister)).parent_path().parent_path();
  std::error_code error;
  if (std::filesystem::exists(prefix / "share/proj/proj.db", error)) {
    // Another installation's PROJ_DATA would not match this library.
    const std::string folder = (prefix / "share/proj").string();
    OSRSetPROJSearchPaths(std::array<const char*, 2>{folder.c_str(), nullptr}.data());
    setDefaultVariable("PROJ_DATA", folder);
  }
  if (std::filesystem::exists(prefix / "share/gdal", error)) {
    CPLSetConfigOption("GDAL_DATA", (prefix / "share/gdal").string().c_str());
  }
}

/// The driver loses this function, so that it only ever sees what `confinedVrt` has passed. To remove the driver
/// would not do: GDAL registers it again by itself.
GDALDataset* (*openUnconfinedVrt)(GDALOpenInfo*) = nullptr;

Result<Dataset> openVrt(const std::string& name) {
  FF_TRY(const std::string xml, confinedVrt(name));
  GDALOpenInfo request(xml.c_str(), GDAL_OF_RASTER);
  return Dataset(openUnconfinedVrt(&request), GDALClose);
}

/// A vector file may link to its schema or its coordinate system.
CPLHTTPResult* refuseRequest(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("Only files on this computer are read");
  return result;
}

void confineGdal() {
  CPLHTTPSetFetchCallback(refuseRequest, nullptr);
  openUnconfinedVrt = std::exchange(GetGDALDriverManager()->GetDriverByName("VRT")->pfnOpen, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
  for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
    GDALDriver* driver = GetGDALDriverManager()->GetDriver(i);
    if (std::ranges::count(kRasterDrivers, driver->GetDescription()) > 0) continue;
    if (std::ranges::count(kVectorDrivers, driver->GetDescription()) > 0) continue;
    GetGDALDriverManager()->DeregisterDriver(driver);
    GDALDestroyDriver(driver);
  }
  const CPLStringList prefixes(VSIGetFileSystemsPrefixes());
  for (const std::string_view prefix : prefixes) {
    if (prefix != "/vsimem/" && prefix != "/vsizip/" && prefix != "/vsigzip/" && prefix != "/vsisubfile/") {
      VSIFileManager::RemoveHandler(std::string(prefix));
    }
  }
}

}  // namespace

void startGdal() {
  static std::once_flag started;
  std::call_once(started, [] {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    findGdalData();
    CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
    CPLSetConfigOption("GDAL_NUM_THREADS", "ALL_CPUS");
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    GDALSetCacheMax64(GIntBig(64) << 20);
    GDALAllRegister();
    confineGdal();
  });
}

std::string gdalMessage() { return CPLString(CPLGetLastErrorMsg()).Trim(); }

Result<Dataset> openRaster(const std::string& name) {
  startGdal();
  CPLErrorReset();
  const std::string extension = extensionOf(name);
  if (isNetcdf(startOfFile(name, 4))) return openNetcdf(name);
  if (GDALIdentifyDriver(name.c_str(), nullptr) == GDALGetDriverByName("XYZ")) return openXyzPoints(name);
  FF_TRY(const Dataset dataset,
         extension == "vrt" ? openVrt(name) : Dataset(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER), GDALClose));
  if (!dataset && gdalMessage().empty()) return unknownRasterFormat(name);
  if (!dataset) return fail("the file is damaged (", gdalMessage(), ").");
  if (dataset->GetRasterCount() == 0) return fail("the file holds no pixels.");
  return dataset;
}

Result<Dataset> openRaster(std::span<const uint8_t> file) {
  startGdal();
  // Of the formats of images, only TGA has no signature, and is known by its name.
  const std::string name = VSIMemGenerateHiddenFilename("image.tga");
  VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), const_cast<GByte*>(file.data()), file.size(), FALSE));
  const std::shared_ptr<void> unlink(nullptr, [name](void*) { VSIUnlink(name.c_str()); });
  Result<Dataset> dataset = openRaster(name);
  if (!dataset && gdalMessage().empty()) return fail("this is no image that Farfield reads. Save it as PNG or JPEG.");
  FF_CHECK(dataset);
  GDALDataset* opened = dataset->get();
  return Dataset(opened, [unlink, dataset = *std::move(dataset)](GDALDataset*) mutable { dataset.reset(); });
}

}  // namespace farfield::import
