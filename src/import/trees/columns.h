#pragma once

#include <optional>

#include "import/trees/inventory.h"

namespace farfield::import {

/// What a CSV column or a GeoJSON property holds.
struct Column {
  enum Role { X, Y, Z, Longitude, Latitude, Species, Height, Scale, Yaw, kRoles };

  Role role = X;
  /// What turns its numbers into metres or degrees.
  double unit = 1;
  /// Of two columns with one role, the lower rank is read.
  int rank = 0;

  /// Ignores letter case, spaces and punctuation, and reads a unit after the name.
  static std::optional<Column> named(std::string_view heading);

  /// Stores a number of this column, if it is possible for a plant.
  Status store(double value, InventoryRow& row) const;
};

/// Without the spaces around it.
std::string_view trimmed(std::string_view text);

/// Whether a cell says that there is no value.
bool isBlank(std::string_view cell);

/// '.' or ',' if the number as written shows which is its decimal mark, and zero if it does not.
char decimalMarkOf(std::string_view cell);

/// A number as spreadsheets write it. `decimalMark` settles those like 1,234; with zero they are an error.
Result<double> parseCell(std::string_view cell, char decimalMark);

Status checkRowCount(uint64_t rows);

/// Gathers rows into batches for a sink.
class RowBatches {
 public:
  explicit RowBatches(const InventorySink& sink) : sink_(&sink) {}

  InventoryForm form;

  /// Fails once rows have been passed on under another system.
  Status setCrs(const std::string& crs);
  Status add(InventoryRow row);
  Status finish();

 private:
  const InventorySink* sink_;
  std::vector<InventoryRow> rows_;
  uint64_t count_ = 0;
};

}  // namespace farfield::import
