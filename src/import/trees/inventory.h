#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "core/math.h"
#include "core/result.h"
#include "import/trees/inventory_options.h"

namespace farfield::import {

constexpr uint64_t kMaxInventoryRows = 20'000'000;

/// One tree as its file gives it. A number that it does not give is NaN.
struct InventoryRow {
  /// Its line, row or feature, from one.
  uint64_t number = 0;
  /// The columns of these names; x is also east or longitude, and y north or latitude.
  double x = NAN, y = NAN, z = NAN;
  /// In metres.
  float height = NAN;
  float scale = NAN;
  /// In degrees.
  float yaw = NAN;
  std::string species;
  /// What other columns call it, such as its genus or its common name.
  std::vector<std::string> otherNames;
};

/// What a file says of all its rows.
struct InventoryForm {
  /// "line", "row" or "feature", for messages.
  const char* rowName = "line";
  /// Of x and y; empty when the file does not say.
  std::string crs;
  /// A position in one cell may as well have y before x, as in "46.95, 7.69".
  bool eitherOrder = false;
  bool namesSpecies = false;
  std::vector<std::string> headings;
  /// How much of the file has been read, from 0 to 1.
  double shareRead = 0;
};

/// Rows of which one thing is true.
struct RowTally {
  uint64_t count = 0;
  /// Where the first is, and the cause if there is one.
  std::string first;

  void add(const InventoryForm& form, uint64_t number, std::string_view cause = {}) {
    if (count++ == 0) first = concat(form.rowName, " ", number, cause.empty() ? "" : ": ", cause);
  }
};

struct InventoryFaults {
  /// Rows with no position.
  RowTally skipped;
  /// Rows that are kept without a height, scale or yaw that could not be read.
  RowTally partlyRead;
};

using InventorySink = std::function<Status(const InventoryForm&, std::span<const InventoryRow>)>;

/// Reads a CSV file, a spreadsheet or a vector file in batches, so that memory does not grow with it. Errors name the
/// file.
Result<InventoryFaults> readInventory(const std::filesystem::path& file, const InventorySink& sink,
                                      const InventoryOptions& options = {});

}  // namespace farfield::import
