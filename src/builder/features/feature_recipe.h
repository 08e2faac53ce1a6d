#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "editor/list/fields.h"
#include "import/toml/toml_value.h"

namespace farfield::builder {

/// The fields that a [[features]] table may give, of all types of feature.
const std::vector<const char*>& featureFieldNames();

/// The types of edit that a vector file's shapes can become.
std::vector<std::string_view> featureTypes();

/// One [[features]] table.
struct FeatureRecipe {
  std::filesystem::path source;
  std::string type;
  /// See import::VectorQuery.
  std::string where, layer, crs;
  /// The layer of edits that the features are in.
  std::string editLayer;
  /// By the names of fields: constants, or the attributes to take them from.
  std::map<std::string, std::optional<import::TomlValue>> values;

  struct Sample {
    edits::Edit feature;
    /// The names of those of its fields that are no constants.
    std::set<std::string> fromAttributes;
  };
  /// One of its features, once the file has been read.
  std::optional<Sample> sample;

  void fields(auto&& field) {
    field("source", source);
    field("type", type);
    field("where", where);
    field("layer", layer);
    field("crs", crs);
    field("edit_layer", editLayer);
    for (const char* name : featureFieldNames()) field(name, values[name]);
  }
};

}  // namespace farfield::builder
