#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "core/math.h"
#include "core/result.h"

namespace farfield::import {

constexpr uint64_t kMaxInventoryRows = 20'000'000;

/// One tree as its file gives it. A number that it does not give is NaN.
struct InventoryRow {
  /// The line of a CSV file, or the feature of a GeoJSON file, from one.
  uint64_t number = 0;
  /// The columns of these names; x is also east or longitude, and y north or latitude.
  double x = NAN, y = NAN, z = NAN;
  /// In metres.
  float height = NAN;
  float scale = NAN;
  /// In degrees.
  float yaw = NAN;
  std::string species;
};

/// What a file says of all its rows.
struct InventoryForm {
  /// "line" or "feature", for messages.
  const char* rowName = "line";
  /// Of x and y; empty when the file does not say.
  std::string crs;
  /// How much of the file has been read, from 0 to 1.
  double shareRead = 0;
};

using InventorySink = std::function<Status(const InventoryForm&, std::span<const InventoryRow>)>;

/// Reads a CSV or GeoJSON file in batches, so that memory does not grow with it. Errors name the file.
Status readInventory(const std::filesystem::path& file, const InventorySink& sink);

}  // namespace farfield::import
