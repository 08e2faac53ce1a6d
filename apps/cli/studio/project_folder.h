#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "core/result.h"

namespace farfield::cli {

/// Changes whenever the file does. Empty for one that is absent or holds nothing.
std::string versionOf(const std::filesystem::path& file);

/// The files of a project, as Studio's page may read and write them, from any thread. Names are relative, with `/`
/// between folders, and "world.toml" stands for the recipe, whatever that is called.
class ProjectFolder {
 public:
  static Result<std::unique_ptr<ProjectFolder>> open(const std::filesystem::path& recipe);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const std::filesystem::path& recipe() const { return recipe_; }
  /// The same each time that this recipe is opened.
  [[nodiscard]] std::string id() const;
  /// Whether it lies in the folder, once links are followed.
  [[nodiscard]] bool holds(const std::filesystem::path& path) const;

  /// It need not exist. Fails for a name that is hidden or leads out of the folder.
  [[nodiscard]] Result<std::filesystem::path> fileNamed(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> list() const;
  /// Gives the new version; or nothing, and leaves the file alone, if its version is not the expected one.
  Result<std::optional<std::string>> write(const std::string& name, std::string_view content,
                                           const std::string& expected);
  /// Removes a file that `write` created. Any other stays.
  Status takeBack(const std::string& name);

 private:
  ProjectFolder() = default;

  std::filesystem::path root_, recipe_;
  std::mutex writing_;
  std::set<std::filesystem::path> created_;
};

}  // namespace farfield::cli
