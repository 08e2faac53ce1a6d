#pragma once

#include <filesystem>

#include "core/result.h"
#include "farfield/source.h"

namespace farfield::import {

/// The only way that a model's readers reach the disk. Whatever a model names ends up in a public site, so it may
/// name nothing outside its own folder, except images in a `textures` folder beside that.
class ModelFolder {
 public:
  explicit ModelFolder(std::filesystem::path model) : model_(std::move(model)) {}

  [[nodiscard]] const std::filesystem::path& modelPath() const { return model_; }
  Result<Bytes> readModelFile();

  /// `name` is as the model spells it. Exporters leave in backslashes, the wrong letter case and paths of the artist's
  /// machine, so the bare file name is also looked for beside the model and in a `textures` folder.
  Result<Bytes> read(std::string name);

  /// Of everything read so far.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& filesRead() const { return filesRead_; }

 private:
  [[nodiscard]] bool holds(const std::filesystem::path& file) const;
  Result<Bytes> readWithinBudget(const std::filesystem::path& file);

  std::filesystem::path model_;
  std::uint64_t hash_ = 0, bytesRead_ = 0;
  std::vector<std::filesystem::path> filesRead_;
};

}  // namespace farfield::import
