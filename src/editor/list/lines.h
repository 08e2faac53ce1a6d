#pragma once

#include <functional>

#include "editor/list/check.h"

/// Edits as text: one JSON object to a line.
namespace farfield::editor {

constexpr size_t kLongestEditText = 256 << 20;

/// The rows of a picture of heights, from 0 to 1.
using ReadPicture = std::function<Result<std::vector<std::vector<double>>>(const std::string& name)>;

struct EditList {
  std::vector<Edit> edits;
  /// Of each edit, from 1.
  std::vector<int> lines;
  /// `Near` if the text states its origin on Earth.
  Places places = Places::Inside;
  /// Its places in metres have been moved, since that origin is not this world's.
  bool moved = false;
  /// The last line, if it was cut off and so left out.
  int cutLine = 0;

  /// The error, with the line of an edit if it has one.
  [[nodiscard]] Error about(size_t edit, const Error& error) const {
    return edit < lines.size() ? error.in(concat("line ", lines[edit])) : error;
  }
};

/// Places come out in the world's metres. Nothing else is checked against the world. An error names its line and field.
Result<EditList> readEdits(std::string_view text, const world::Terrain& terrain, const ReadPicture& readPicture = {});

/// The first line of a list of edits for this world.
std::string headerLine(const world::Terrain& terrain);
/// One line, without its end, which reads back as the same edit.
std::string lineOf(const Edit& edit);

}  // namespace farfield::editor
