#include "import/trees/inventory.h"

#include <algorithm>

#include "core/name_words.h"
#include "import/letter_case.h"
#include "import/trees/csv_inventory.h"
#include "import/trees/vector_inventory.h"

namespace farfield::import {
namespace {

namespace fs = std::filesystem;

bool hasExtension(const fs::path& file, std::string_view list) {
  return isAmong(list, lowerCase(file.extension().string()));
}

Result<InventoryFaults> readByFormat(const fs::path& file, const InventorySink& sink, const InventoryOptions& options) {
  std::error_code ignored;
  const bool isFolder = fs::is_directory(file, ignored);
  if (!isFolder && !fs::is_regular_file(file, ignored)) return fail("there is no such tree list.");
  RowReader reader(sink);
  FF_TRY(const bool isVector,
         hasExtension(file, ".csv .tsv .txt") ? false : readVectorInventory(file, options, reader));
  if (isVector) return reader.finish();
  if (isFolder) return fail("this folder is no geodatabase, and holds no Shapefile. Name the list itself.");
  if (hasExtension(file, ".json .geojson")) return fail("it is not valid GeoJSON. Export it again.");
  FF_CHECK(readCsvInventory(file, options.columns, reader));
  return reader.finish();
}

}  // namespace

Result<InventoryFaults> readInventory(const fs::path& file, const InventorySink& sink,
                                      const InventoryOptions& options) {
  const auto faults = readByFormat(file, sink, options);
  return faults ? faults : faults.error().in(file.string());
}

}  // namespace farfield::import
