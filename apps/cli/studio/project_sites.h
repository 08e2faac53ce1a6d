#pragma once

#include <nlohmann/json.hpp>

#include "builder/recipe.h"
#include "cli/studio/project_folder.h"

namespace farfield::cli {

/// A project's two sites, in the cache: a bare one that Studio applies the edits to, and the one to publish.
class ProjectSites {
 public:
  /// Unless the project is `trusted`, its recipe may name no file outside its folder.
  ProjectSites(const ProjectFolder& project, bool trusted);

  [[nodiscard]] std::filesystem::path folderOf(bool published) const;
  /// Builds as if `text` were the recipe, after any build that is running. Gives the site's `paths` and the `notes`.
  Result<nlohmann::json> build(const std::string& text, bool published);
  /// The `step` and `share` of the build that is running.
  nlohmann::json progress();

 private:
  Result<builder::Recipe> recipeFrom(const std::string& text, const Progress& progress) const;

  const ProjectFolder& project_;
  bool trusted_;
  std::mutex building_, reporting_;
  std::string step_;
  double share_ = 0;
};

}  // namespace farfield::cli
