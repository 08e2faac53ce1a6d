#include "import/trees/inventory.h"

#include <fstream>

#include "import/letter_case.h"
#include "import/trees/csv_inventory.h"
#include "import/trees/geojson_inventory.h"

namespace farfield::import {

Status readInventory(const std::filesystem::path& file, const InventorySink& sink) {
  std::error_code ignored;
  std::ifstream stream;
  if (std::filesystem::is_regular_file(file, ignored)) stream.open(file, std::ios::binary);
  if (!stream.is_open()) return fail(file.string(), ": there is no such tree list, or it cannot be read.");

  const auto size = double(std::filesystem::file_size(file, ignored));
  const InventorySink withShare = [&](InventoryForm form, std::span<const InventoryRow> batch) {
    form.shareRead = double(stream.rdbuf()->pubseekoff(0, std::ios::cur)) / size;
    return sink(form, batch);
  };
  RowBatches rows(withShare);
  const bool isJson = lowerCase(file.extension().string()).ends_with("json");
  Status status = isJson ? readGeoJsonInventory(stream, rows) : readCsvInventory(stream, rows);
  if (status) status = rows.finish();
  return status ? status : status.error().in(file.string());
}

}  // namespace farfield::import
