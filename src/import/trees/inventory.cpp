#include "import/trees/inventory.h"

#include <fstream>

#include "import/letter_case.h"
#include "import/text_encoding.h"
#include "import/trees/csv_inventory.h"
#include "import/trees/geojson_inventory.h"

namespace farfield::import {
namespace {

std::string_view readBlock(std::istream& file, std::string& block) {
  return {block.data(), size_t(file.rdbuf()->sgetn(block.data(), std::streamsize(block.size())))};
}

/// Refuses what is not text, and a list that is plainly too long, at the speed of the disk. `rowMark` is in every row.
Status checkAtAGlance(std::istream& file, std::string_view rowMark) {
  std::string block(1 << 20, 0);
  std::string_view text = readBlock(file, block);
  FF_CHECK(checkNotUtf16(text));
  if (text.substr(0, 100).find('\0') != std::string_view::npos) {
    return fail("it is not text. Save a workbook as \"CSV UTF-8\", and a Shapefile or GeoPackage as GeoJSON.");
  }
  // A CSV file has lines that are not trees.
  constexpr uint64_t kOtherLines = 1000;
  for (uint64_t marks = 0; !text.empty(); text = readBlock(file, block)) {
    for (size_t at = text.find(rowMark); at != std::string_view::npos; at = text.find(rowMark, at + 1)) ++marks;
    FF_CHECK(checkRowCount(marks - std::min(marks, kOtherLines)));
  }
  file.seekg(0);
  return {};
}

}  // namespace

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
  Status status = checkAtAGlance(stream, isJson ? "Point\"" : "\n");
  if (status) status = isJson ? readGeoJsonInventory(stream, rows) : readCsvInventory(stream, rows);
  if (status) status = rows.finish();
  return status ? status : status.error().in(file.string());
}

}  // namespace farfield::import
