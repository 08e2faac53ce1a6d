#pragma once

#include "import/material/material_files.h"
#include "world/manifest.h"

namespace farfield::import {

struct PolyHaven {
  /// The address of the API, without a final slash.
  std::string api;
  std::filesystem::path cache;

  /// Poly Haven's own API and the user's cache folder, unless FARFIELD_POLYHAVEN_API or FARFIELD_CACHE say otherwise.
  static PolyHaven fromEnvironment();
};

struct DownloadedMaterial {
  std::vector<MapFile> files;
  world::Credit credit;
  /// Of the ground that was scanned, in metres.
  std::optional<float> width;
};

/// A texture set whose files match their published hashes. What the cache holds is used without asking the server.
Result<DownloadedMaterial> downloadMaterial(const PolyHaven& service, const std::string& id, int resolution,
                                            const Progress& progress = {});

struct DownloadedModel {
  /// A glTF file in the cache, with the files that it names.
  std::filesystem::path file;
  world::Credit credit;
};

/// Likewise for a model, with the smallest of its textures.
Result<DownloadedModel> downloadModel(const PolyHaven& service, const std::string& id, const Progress& progress = {});

/// ID, if the last part of the path is "polyhaven:ID".
std::optional<std::string> polyHavenId(const std::filesystem::path& source);

}  // namespace farfield::import
