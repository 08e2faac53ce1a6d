#pragma once

#include <span>
#include <string>

#include "core/math.h"
#include "core/result.h"

namespace farfield::world {

/// A data file of a site, named by its content.
struct FileRef {
  uint64_t hash = 0;
  /// Zero means that there is no file.
  uint32_t bytes = 0;

  static FileRef of(std::span<const uint8_t> content);

  explicit operator bool() const { return bytes != 0; }
  bool operator==(const FileRef&) const = default;
  /// Relative to the site.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Status verify(std::span<const uint8_t> content) const;

  /// Every stored struct lists its fields like this; see record.h.
  void fields(auto&& field) {
    field("hash", hash);
    field("bytes", bytes);
  }
};

}  // namespace farfield::world
