#pragma once

#include "builder/edits/build_edits.h"
#include "builder/recipe.h"

namespace farfield::builder {

/// Blanks the list's hidden layers, unless a scenario shows them. A site then gets no model, material, species or start
/// view for their sake.
void blankUnpublished(const Recipe& recipe, editor::EditList& list);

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
