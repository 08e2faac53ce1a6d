#pragma once

#include <gdal_utils.h>
#include <gtest/gtest.h>
#include <ogrsf_frmts.h>

#include "import/native/gdal.h"

namespace farfield::test {

/// As ogr2ogr does.
inline void convertVectors(const std::filesystem::path& from, const std::filesystem::path& to,
                           const std::string& options = "") {
  import::startGdal();
  const GDALDatasetUniquePtr source(GDALDataset::Open(from.c_str(), GDAL_OF_VECTOR));
  GDALDatasetH handle = source.get();
  CPLStringList arguments(CSLTokenizeString(options.c_str()));
  GDALVectorTranslateOptions* parsed = GDALVectorTranslateOptionsNew(arguments.List(), nullptr);
  GDALDatasetH result = GDALVectorTranslate(to.c_str(), nullptr, 1, &handle, parsed, nullptr);
  EXPECT_NE(result, nullptr) << to << ": " << import::gdalMessage();
  GDALClose(result);
  GDALVectorTranslateOptionsFree(parsed);
}

}  // namespace farfield::test
