#pragma once

#include <map>

#include "builder/species/species_recipe.h"
#include "import/trees/inventory.h"

namespace farfield::builder {

/// Which species each row of one inventory means.
class SpeciesCodes {
 public:
  /// `users` are the indices of the recipes that name the inventory.
  SpeciesCodes(std::span<const SpeciesRecipe> recipes, std::span<const uint32_t> users);

  /// Fails when several species share a list that has no column to tell them apart.
  [[nodiscard]] Status check(const import::InventoryForm& form) const;
  /// Nothing for a row that names no species, where none takes such rows.
  Result<std::optional<uint32_t>> indexOf(const import::InventoryRow& row);
  /// The species that takes what no other claims.
  [[nodiscard]] std::optional<uint32_t> fallback() const { return find("*"); }

  /// Rows that name a species and were taken by the fallback.
  uint64_t unclaimed = 0;
  std::string firstUnclaimed;

 private:
  [[nodiscard]] std::optional<uint32_t> find(const std::string& code) const;
  [[nodiscard]] std::optional<uint32_t> findByOtherNames(const import::InventoryRow& row) const;
  [[nodiscard]] Status checkEncoding(const std::string& code) const;

  std::map<std::string, uint32_t> indices_;
  std::string names_;
  size_t userCount_;
};

}  // namespace farfield::builder
