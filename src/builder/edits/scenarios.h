#pragma once

#include "builder/edits/build_edits.h"
#include "builder/recipe.h"

namespace farfield::builder {

/// The recipe's list without its hidden layers, unless a scenario shows them. A site then gets no model, material or
/// species for their sake.
Result<editor::EditList> readPublishedEdits(const Recipe& recipe, const world::Terrain& terrain,
                                            const Progress& progress);

/// The scenarios of one build.
class Scenarios {
 public:
  /// Changes `edits` into those of the first scenario, which is the site itself.
  static Result<Scenarios> take(const Recipe& recipe, editor::EditList& edits);

  /// `first` is the finished site, and `unedited` the world that its edits were made in.
  Result<std::vector<world::Scenario>> build(const world::Manifest& first, const world::Manifest& unedited,
                                             SiteWriter& site, const Progress& progress) const;

 private:
  [[nodiscard]] editor::EditList editsOf(const ScenarioRecipe& scenario) const;

  std::vector<ScenarioRecipe> recipes_;
  editor::EditList all_;
};

}  // namespace farfield::builder
