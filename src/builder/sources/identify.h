#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace farfield::builder {

enum class SourceKind {
  Recipe,
  Edits,
  Elevation,
  Model,
  Material,
  Mask,
  Orthophoto,
  TreeList,
  Sky,
  LandCover,
  Map,
  Track,
  Roads,
  Rivers,
  Areas,
  Lakes,
  Buildings,
  Labels
};

/// One of the things in a folder. Paths are from that folder.
struct FoundSource {
  /// What a world.toml would name: a file, a zip or a folder.
  std::string path;
  /// What it can be, the likeliest first. If none, `problem` says why.
  std::vector<SourceKind> kinds;
  /// With a model's textures, or a map's sidecars.
  std::vector<std::string> files;
  std::string problem;
};

/// Sorts the files in and below a folder into the things that they are, by their names and contents. Hidden files are
/// passed over. Textures that models share are listed with each.
std::vector<FoundSource> identifySources(const std::filesystem::path& folder);

}  // namespace farfield::builder
