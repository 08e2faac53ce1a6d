#include "build/species/listed_trees.h"

#include <algorithm>
#include <map>

#include <cpl_string.h>

#include "core/hash.h"
#include "import/letter_case.h"
#include "import/raster/locate.h"
#include "import/trees/inventory.h"

namespace farfield::build {
namespace {

using import::InventoryRow;
using Rows = std::span<const InventoryRow>;

const char* const kWorldSystem = "world";
const char* const kLonLatSystem = "EPSG:4326";

bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  return a.lexically_normal() == b.lexically_normal();
}

Status checkOneSystem(std::span<const SpeciesRecipe> recipes, const std::filesystem::path& file) {
  std::string first;
  for (const SpeciesRecipe& recipe : recipes) {
    if (!sameFile(recipe.points, file) || recipe.crs.empty()) continue;
    if (first.empty()) first = recipe.crs;
    if (import::lowerCase(recipe.crs) != import::lowerCase(first)) {
      return fail(file.string(), ": its species give it two systems, ", first, " and ", recipe.crs,
                  ". Keep one `crs`.");
    }
  }
  return {};
}

/// Which species each value of one inventory's species column means.
class SpeciesCodes {
 public:
  SpeciesCodes(std::span<const SpeciesRecipe> recipes, const std::filesystem::path& file) {
    std::vector<uint32_t> users;
    for (uint32_t i = 0; i < recipes.size(); ++i) {
      const bool usesFile = sameFile(recipes[i].points, file);
      if (usesFile) users.push_back(i);
      indices_.try_emplace(keyOf(recipes[i].species.name), usesFile ? i : kElsewhere);
    }
    for (const uint32_t i : users) {
      for (const std::string& code : recipes[i].codes) indices_[keyOf(code)] = i;
      names_ += concat(names_.empty() ? "" : ", ", recipes[i].species.name);
    }
    if (users.size() == 1 && recipes[users[0]].codes.empty()) indices_["*"] = users[0];
  }

  Result<uint32_t> indexOf(const std::string& code) {
    auto found = indices_.find(keyOf(code));
    if (found == indices_.end()) {
      FF_CHECK(checkEncoding(code));
      found = indices_.find("*");
      if (!code.empty() && unclaimed++ == 0) firstUnclaimed = code;
    }
    if (found == indices_.end() && code.empty()) {
      return fail("it names no species, and several use this file (", names_,
                  ").\nFill in a column \"species\", or give one codes = [\"*\"].");
    }
    if (found == indices_.end()) {
      return fail("the species \"", code, "\" is none of those that use this file (", names_, ").\nAdd it to the ",
                  "`codes` of one, or give one codes = [\"*\"] to take all others.");
    }
    if (found->second == kElsewhere) return fail("the species \"", code, "\" does not have this file as its `points`.");
    return found->second;
  }

  /// Rows that name a species and were taken by "*".
  uint64_t unclaimed = 0;
  std::string firstUnclaimed;

 private:
  static constexpr uint32_t kElsewhere = ~0U;

  static std::string keyOf(const std::string& code) {
    std::string key = import::lowerCase(code);
    std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    // In UTF-8, the accented capitals of Latin-1 differ from their small letters by the same bit as A does from a.
    for (size_t i = 1; i < key.size(); ++i) {
      if (key[i - 1] == '\xC3') key[i] |= 0x20;
    }
    return key;
  }

  /// Spreadsheets save in a regional encoding by default, in which a name with accents would never match.
  [[nodiscard]] Status checkEncoding(const std::string& code) const {
    const auto isPlain = [](const auto& entry) { return CPLIsASCII(entry.first.c_str(), entry.first.size()); };
    if (CPLIsUTF8(code.c_str(), int(code.size())) || std::ranges::all_of(indices_, isPlain)) return {};
    return fail("the species is not in UTF-8, so its accents cannot be matched. Save the file as \"CSV UTF-8\".");
  }

  std::map<std::string, uint32_t> indices_;
  std::string names_;
};

/// Turns one inventory's rows into trees.
class Planter {
 public:
  Planter(std::span<const SpeciesRecipe> recipes, const std::filesystem::path& file, const world::Terrain& terrain,
          ListedTrees& result)
      : recipes_(recipes), terrain_(&terrain), codes_(recipes, file), result_(&result) {
    for (const SpeciesRecipe& recipe : recipes) {
      if (sameFile(recipe.points, file) && !recipe.crs.empty()) system_ = recipe.crs;
    }
  }

  Status plant(const import::InventoryForm& form, Rows rows) {
    if (!system_ && !form.crs.empty()) system_ = form.crs;
    if (!system_) FF_CHECK(inferSystem(rows));
    FF_TRY(const std::vector<dvec2> positions, positionsOf(rows, system_.value_or("")));
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto where = [&] { return concat(form.rowName, " ", rows[i].number); };
      if (!isInside(positions[i])) {
        if (outside_++ == 0) firstOutside_ = where();
        continue;
      }
      const auto species = codes_.indexOf(rows[i].species);
      if (!species) return species.error().in(where());
      result_->trees.push_back(treeOf(rows[i], positions[i], *species));
      ++planted_;
      anySized_ = anySized_ || !std::isnan(rows[i].height) || !std::isnan(rows[i].scale);
    }
    return {};
  }

  Status report(const std::string& name) {
    if (planted_ == 0) {
      return fail("none of its ", outside_, " trees lies in the world.\nCheck that the columns are not swapped, and ",
                  "name their system with `crs`, such as \"EPSG:25831\", or \"world\" for x and z in metres from the ",
                  "world's centre.");
    }
    const std::string system = *system_ == kWorldSystem ? "x and z from the world's centre"
                               : system_->empty()       ? "the elevation's own coordinates"
                                                        : *system_;
    auto& notes = result_->notes;
    notes.push_back(concat(name, ": ", planted_, " trees, placed by ", system));
    if (!anySized_) notes.push_back(concat(name, ": nothing in a column \"height\", so each tree has its model's"));
    if (outside_ > 0) {
      notes.push_back(concat(name, ": left out ", outside_, " outside the world, the first at ", firstOutside_));
    }
    if (codes_.unclaimed > 0) {
      notes.push_back(concat(name, ": ", codes_.unclaimed, " of species with no model of their own, such as \"",
                             codes_.firstUnclaimed, "\", are drawn as ", recipes_[*codes_.indexOf("*")].species.name));
    }
    return {};
  }

 private:
  [[nodiscard]] bool isInside(dvec2 position) const { return terrain_->heights.extent().contains(position); }

  [[nodiscard]] Result<std::vector<dvec2>> positionsOf(Rows rows, const std::string& system) const {
    const bool inWorld = system == kWorldSystem;
    if (std::isnan(inWorld ? rows[0].z : rows[0].y)) {
      return fail("with this `crs`, its position must be in the columns x and ", inWorld ? "z." : "y.");
    }
    if (!inWorld && !terrain_->georeference && !(system.empty() && terrain_->sourceCentre)) {
      return fail("it has map coordinates, but the elevation has no georeference.\nGive the columns x and z: metres ",
                  "east and south of the world's centre.");
    }
    std::vector<dvec2> positions;
    for (const InventoryRow& row : rows) positions.emplace_back(row.x, inWorld ? row.z : row.y);
    if (!inWorld) FF_CHECK(import::locate(*terrain_, system, positions));
    return positions;
  }

  /// Takes the first system that puts a tree in the world. While there is none, the rows are outside in any case.
  Status inferSystem(Rows rows) {
    const bool hasY = !std::isnan(rows[0].y), hasZ = !std::isnan(rows[0].z);
    if (!hasY || !(terrain_->georeference || terrain_->sourceCentre)) {
      system_ = hasZ ? kWorldSystem : "";
      return {};
    }
    std::vector<std::string> candidates = {""};
    if (terrain_->georeference) {
      candidates.emplace_back(kLonLatSystem);
      // Degrees and an elevation from some other place must not be taken for metres from the centre.
      const auto mayBeDegrees = [](const InventoryRow& row) { return std::abs(row.x) <= 180 && std::abs(row.y) <= 90; };
      if (hasZ && !std::ranges::all_of(rows, mayBeDegrees)) candidates.emplace_back(kWorldSystem);
    } else if (hasZ) {
      // A grid with no coordinate system may begin at zero, where exported trees would pass for its coordinates.
      candidates.emplace(candidates.begin(), kWorldSystem);
    }
    for (const std::string& candidate : candidates) {
      FF_TRY(const std::vector<dvec2> positions, positionsOf(rows, candidate));
      if (std::ranges::none_of(positions, [&](dvec2 position) { return isInside(position); })) continue;
      system_ = candidate;
      break;
    }
    return {};
  }

  [[nodiscard]] ListedTree treeOf(const InventoryRow& row, dvec2 position, uint32_t species) const {
    // Regions leave out their high edges, so a tree on the world's edge moves in by a centimetre.
    const Region extent = terrain_->heights.extent();
    const dvec2 at =
        glm::clamp(glm::round(position * 100.0), glm::ceil(extent.low * 100.0), glm::ceil(extent.high * 100.0) - 1.0);
    ListedTree tree{.at = at, .species = species};
    tree.yaw = std::isnan(row.yaw) ? 2 * kPi * unitFromHash(hashCell(tree.at, 1)) : glm::radians(row.yaw);
    if (!std::isnan(row.scale)) tree.scale = row.scale;
    if (!std::isnan(row.height)) tree.scale = row.height / recipes_[species].species.height;
    tree.scale = std::clamp(tree.scale, 0.001f, 1000.0f);
    return tree;
  }

  std::span<const SpeciesRecipe> recipes_;
  const world::Terrain* terrain_;
  SpeciesCodes codes_;
  ListedTrees* result_;
  /// Empty text is the elevation's own.
  std::optional<std::string> system_;
  uint64_t planted_ = 0, outside_ = 0;
  bool anySized_ = false;
  std::string firstOutside_;
};

}  // namespace

std::vector<std::filesystem::path> inventoriesOf(std::span<const SpeciesRecipe> recipes) {
  std::vector<std::filesystem::path> files;
  for (const SpeciesRecipe& recipe : recipes) {
    const bool isKnown = std::ranges::any_of(files, [&](const auto& file) { return sameFile(file, recipe.points); });
    if (!recipe.points.empty() && !isKnown) files.push_back(recipe.points);
  }
  return files;
}

Result<ListedTrees> readListedTrees(std::span<const SpeciesRecipe> recipes, const world::Terrain& terrain,
                                    const Progress& progress) {
  ListedTrees result;
  for (const std::filesystem::path& file : inventoriesOf(recipes)) {
    FF_CHECK(checkOneSystem(recipes, file));
    Planter planter(recipes, file, terrain, result);
    FF_CHECK(import::readInventory(file, [&](const import::InventoryForm& form, Rows rows) {
      progress.step("Reading the tree list", std::min(form.shareRead, 0.99));
      return planter.plant(form, rows);
    }));
    progress.step("Reading the tree list", 1);
    if (const Status status = planter.report(file.filename().string()); !status)
      return status.error().in(file.string());
  }
  return result;
}

}  // namespace farfield::build
