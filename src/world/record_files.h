#pragma once

#include "world/pyramid.h"
#include "world/record.h"

namespace farfield::world {

/// Adds every file that a record refers to, at any depth.
template <class T>
void collectFiles(const T& value, std::vector<FileRef>& files) {
  if constexpr (std::same_as<T, FileRef>) {
    if (value) files.push_back(value);
  } else if constexpr (std::same_as<T, Pyramid>) {
    for (const TileRecord& tile : value.tiles) collectFiles(tile.file, files);
  } else if constexpr (record::Struct<T>) {
    const_cast<T&>(value).fields([&](const char*, const auto& field) { collectFiles(field, files); });
  } else if constexpr (record::Optional<T>) {
    if (value) collectFiles(*value, files);
  } else if constexpr (requires { value.begin(); }) {
    for (const auto& item : value) collectFiles(item, files);
  }
}

}  // namespace farfield::world
