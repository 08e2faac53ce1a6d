#pragma once

#include <set>

#include "builder/features/feature_recipe.h"
#include "import/vector/vector_file.h"

namespace farfield::builder {

/// Where the features of a [[features]] table get each field from.
class FieldSources {
 public:
  /// An error starts with the line in world.toml.
  static Result<FieldSources> of(const FeatureRecipe& recipe);

  /// Whether an attribute may be asked for.
  [[nodiscard]] bool mayUse(std::string_view attribute) const;

  /// Once the file's attributes are known: text that is the name of one stands for that, and other text for itself.
  Status settle(const import::VectorSummary& file);

  /// The names of the fields that are no constants.
  [[nodiscard]] std::set<std::string> fromAttributes() const;

  /// A feature that has no shape yet. Nothing if it lacks an attribute that it needs.
  std::optional<edits::Edit> featureWith(const import::Attributes& attributes);

  /// What `featureWith` could not use, as lines for the user.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Source {
    std::string attribute;
    /// If the file lacks the attribute, its name is the value.
    bool mayBeConstant = false;
    /// The user did not ask for it.
    bool isUsual = false;
    bool hasDefault = false;
    double times = 1;
    uint64_t lacking = 0, unusable = 0;
    std::string firstFault;
  };

  template <class T>
  Status add(const editor::Field& field, T& value, const import::TomlValue& given);

  edits::Edit constants_;
  /// By the names of their fields.
  std::map<std::string, Source, std::less<>> sources_;
};

}  // namespace farfield::builder
