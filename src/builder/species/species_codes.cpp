#include "builder/species/species_codes.h"

#include <algorithm>

#include "import/letter_case.h"
#include "import/text_encoding.h"
#include "import/trees/cells.h"

namespace farfield::builder {
namespace {

/// In place of the index of a species that does not use the inventory.
constexpr uint32_t kElsewhere = ~0U;

std::string keyOfCode(const std::string& code) {
  std::string key = import::lowerCase(code);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  // In UTF-8, the accented capitals of Latin-1 differ from their small letters by the same bit as A does from a.
  for (size_t i = 1; i < key.size(); ++i) {
    if (key[i - 1] == '\xC3') key[i] |= 0x20;
  }
  return key;
}

}  // namespace

SpeciesCodes::SpeciesCodes(std::span<const SpeciesRecipe> recipes, std::span<const uint32_t> users)
    : userCount_(users.size()) {
  for (uint32_t i = 0; i < recipes.size(); ++i) {
    indices_.try_emplace(keyOfCode(recipes[i].species.name), std::ranges::count(users, i) > 0 ? i : kElsewhere);
  }
  for (const uint32_t i : users) {
    for (const std::string& code : recipes[i].codes) indices_[keyOfCode(code)] = i;
    names_ += concat(names_.empty() ? "" : ", ", recipes[i].species.name);
  }
  if (users.size() == 1 && recipes[users[0]].codes.empty()) indices_["*"] = users[0];
}

Status SpeciesCodes::check(const import::InventoryForm& form) const {
  if (form.namesSpecies || (userCount_ == 1 && fallback())) return {};
  std::string headings;
  for (const std::string& heading : form.headings) headings += concat(headings.empty() ? "" : ", ", heading);
  return fail("none of its columns (", headings, ") is known to name the species, so its trees cannot be shared among ",
              names_, ".\nState it as in columns = { species = \"Name\" }.");
}

std::optional<uint32_t> SpeciesCodes::find(const std::string& code) const {
  const auto found = indices_.find(keyOfCode(code));
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> SpeciesCodes::findByOtherNames(const import::InventoryRow& row) const {
  // Many lists have the genus in one column, and the rest of the name in the next.
  for (const std::string& rest : {row.species, std::string()}) {
    for (const std::string& name : row.otherNames) {
      if (const auto index = find(name + rest); index && index != kElsewhere) return index;
    }
  }
  return std::nullopt;
}

Result<std::optional<uint32_t>> SpeciesCodes::indexOf(const import::InventoryRow& row) {
  const std::optional<uint32_t> named = find(row.species);
  if (named == kElsewhere) return fail("the species \"", row.species, "\" does not have this file as its `points`.");
  if (const auto index = named ? named : findByOtherNames(row)) return index;

  const std::string& code = row.species.empty() && !row.otherNames.empty() ? row.otherNames[0] : row.species;
  FF_CHECK(checkEncoding(code));
  if (import::isBlank(code)) return fallback();
  if (!fallback()) {
    return fail("the species \"", code, "\" is none of those that use this file (", names_, ").\nAdd it to the ",
                "`codes` of one, or give one codes = [\"*\"] to take all others.");
  }
  if (unclaimed++ == 0) firstUnclaimed = code;
  return fallback();
}

/// Spreadsheets save in a regional encoding by default, in which a name with accents would never match.
Status SpeciesCodes::checkEncoding(const std::string& code) const {
  const auto isPlain = [](const auto& entry) { return import::isAscii(entry.first); };
  if (import::isUtf8(code) || std::ranges::all_of(indices_, isPlain)) return {};
  return fail("the species is not in UTF-8, so its accents cannot be matched. Save the file as \"CSV UTF-8\".");
}

}  // namespace farfield::builder
