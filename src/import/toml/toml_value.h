#pragma once

#include <filesystem>
#include <vector>

#include "core/result.h"

namespace farfield::import {

/// A value of a TOML file and where it stands. It keeps toml++, which is slow to compile, out of other files.
struct TomlValue {
  enum class Kind { Number, Boolean, Text, List, Table };

  Kind kind = Kind::Table;
  /// Its name in the table that holds it.
  std::string key;
  int line = 0;
  /// A Boolean is 0 or 1.
  double number = 0;
  /// Dates and times are text too.
  std::string text;
  std::vector<TomlValue> items;
};

Result<TomlValue> parseToml(const std::filesystem::path& file);

/// The text in quotes, as a TOML file holds it.
std::string tomlString(const std::string& text);

}  // namespace farfield::import
