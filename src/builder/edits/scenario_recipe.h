#pragma once

#include <string>
#include <vector>

namespace farfield::builder {

/// One [[scenarios]] table.
struct ScenarioRecipe {
  std::string name;
  /// Of the layers of edits that any scenario names, those that show in this one.
  std::vector<std::string> layers;

  void fields(auto&& field) {
    field("name", name);
    field("layers", layers);
  }
};

}  // namespace farfield::builder
