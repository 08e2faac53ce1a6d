#include "builder/species/listed_trees.h"

#include <algorithm>

#include "builder/species/species_codes.h"
#include "core/hash.h"
#include "import/letter_case.h"
#include "import/raster/locate.h"
#include "import/trees/inventory.h"

namespace farfield::builder {
namespace {

using import::InventoryRow;
using Rows = std::span<const InventoryRow>;

const char* const kWorldSystem = "world";
const char* const kLonLatSystem = "EPSG:4326";

bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  return a.lexically_normal() == b.lexically_normal();
}

/// An inventory, and what the species that use it say of it. Any one of them may state each key.
struct SharedList {
  std::vector<uint32_t> users;
  std::string crs;
  import::InventoryOptions options;
};

/// A file's layers are lists of their own, but a species that names no layer shares that of the others.
Result<std::vector<SharedList>> listsIn(std::span<const SpeciesRecipe> recipes, const std::filesystem::path& file) {
  std::vector<SharedList> lists;
  for (uint32_t i = 0; i < recipes.size(); ++i) {
    if (!sameFile(recipes[i].points, file)) continue;
    const auto& [layer, columns] = recipes[i].listing;
    const auto found = std::ranges::find_if(lists, [&](const SharedList& list) {
      return layer.empty() || list.options.layer.empty() || list.options.layer == layer;
    });
    SharedList& list = found == lists.end() ? lists.emplace_back() : *found;
    const std::string& crs = recipes[i].crs;
    if (!crs.empty() && !list.crs.empty() && import::lowerCase(crs) != import::lowerCase(list.crs)) {
      return fail(file.string(), ": its species give it two systems, ", list.crs, " and ", crs, ". Keep one `crs`.");
    }
    const import::ColumnNames none;
    if (columns != none && list.options.columns != none && columns != list.options.columns) {
      return fail(file.string(), ": its species give it different `columns`. State them once.");
    }
    list.users.push_back(i);
    if (!crs.empty()) list.crs = crs;
    if (!layer.empty()) list.options.layer = layer;
    if (columns != none) list.options.columns = columns;
  }
  return lists;
}

/// Turns one inventory's rows into trees.
class Planter {
 public:
  Planter(std::span<const SpeciesRecipe> recipes, const SharedList& list, const world::Terrain& terrain,
          ListedTrees& result)
      : recipes_(recipes), terrain_(&terrain), codes_(recipes, list.users), result_(&result) {
    if (!list.crs.empty()) system_ = list.crs;
  }

  Status plant(const import::InventoryForm& form, Rows rows) {
    FF_CHECK(codes_.check(form));
    FF_TRY(const std::vector<dvec2> positions, place(form, rows));
    for (size_t i = 0; i < rows.size(); ++i) {
      if (!isInside(positions[i])) {
        outside_.add(form, rows[i].number);
        continue;
      }
      const auto species = codes_.indexOf(rows[i]);
      if (!species) return species.error().in(concat(form.rowName, " ", rows[i].number));
      if (!*species) {
        unnamed_.add(form, rows[i].number);
        continue;
      }
      result_->trees.push_back(treeOf(rows[i], positions[i], **species));
      ++planted_;
      if (std::isnan(rows[i].height) && std::isnan(rows[i].scale)) unsized_.add(form, rows[i].number);
    }
    return {};
  }

  Status report(const std::string& name, std::string_view noun, const import::InventoryFaults& faults) {
    if (unnamed_.count > planted_) {
      return fail(unnamed_.count, " of its ", noun, "s name no species, the first at ", unnamed_.first,
                  ".\nFill in their species, or give one codes = [\"*\"].");
    }
    if (planted_ == 0) {
      return fail("none of its ", outside_.count, " ", noun,
                  "s lies in the world.\nCheck that the columns are not swapped, ",
                  "and name their system with `crs`, such as \"EPSG:25831\", or \"world\" for x and z in metres from ",
                  "the world's centre.");
    }
    const std::string system = *system_ == kWorldSystem  ? "x and z from the world's centre"
                               : system_->empty()        ? "the elevation's own coordinates"
                               : system_->ends_with(']') ? "its own coordinate system"
                                                         : *system_;
    auto& notes = result_->notes;
    const auto note = [&](const import::RowTally& rows, std::string_view before, std::string_view after) {
      if (rows.count > 0) notes.push_back(concat(name, ": ", before, rows.count, after, ", the first at ", rows.first));
    };
    notes.push_back(concat(name, ": ", planted_, " ", noun, "s, placed by ", system));
    note(faults.skipped, "left out ", " that cannot be placed");
    note(outside_, "left out ", " outside the world");
    note(unnamed_, "left out ", " with no species");
    note(faults.partlyRead, "ignored a cell of ", "");
    if (unsized_.count < planted_) {
      note(unsized_, "gave their model's height to ", " with none");
    } else {
      notes.push_back(concat(name, ": nothing in a column \"height\", so each ", noun, " has its model's"));
    }
    if (codes_.unclaimed > 0) {
      notes.push_back(concat(name, ": ", codes_.unclaimed, " of species with no model of their own, such as \"",
                             codes_.firstUnclaimed, "\", are drawn as ", recipes_[*codes_.fallback()].species.name));
    }
    return {};
  }

 private:
  [[nodiscard]] bool isInside(dvec2 position) const { return terrain_->heights.extent().contains(position); }

  [[nodiscard]] bool anyInside(std::span<const dvec2> positions) const {
    return std::ranges::any_of(positions, [&](dvec2 position) { return isInside(position); });
  }

  /// Settles what the file leaves in doubt by the first rows that can lie in the world.
  Result<std::vector<dvec2>> place(const import::InventoryForm& form, Rows rows) {
    // A grid that states no system is most likely in that of a map which comes with it.
    const bool sharesSystem = !terrain_->georeference && terrain_->sourceCentre && form.crs != kLonLatSystem;
    if (!system_ && !form.crs.empty()) system_ = sharesSystem ? "" : form.crs;
    for (int attempt = 0;; ++attempt) {
      if (!system_) FF_CHECK(inferSystem(rows));
      FF_TRY(std::vector<dvec2> positions, positionsOf(rows, system_.value_or("")));
      if (!form.eitherOrder || planted_ > 0 || attempt == 1 || anyInside(positions)) return positions;
      swapped_ = !swapped_;
    }
  }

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
    for (dvec2& position : positions) position = swapped_ ? dvec2(position.y, position.x) : position;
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
      if (!anyInside(positions)) continue;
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
  /// The rows have y before x.
  bool swapped_ = false;
  uint64_t planted_ = 0;
  import::RowTally outside_, unnamed_, unsized_;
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
                                    const Progress& progress, std::string_view noun) {
  ListedTrees result;
  for (const std::filesystem::path& file : inventoriesOf(recipes)) {
    FF_TRY(const auto lists, listsIn(recipes, file));
    for (const SharedList& list : lists) {
      Planter planter(recipes, list, terrain, result);
      const auto plant = [&](const import::InventoryForm& form, Rows rows) {
        progress.step(concat("Reading the ", noun, " list"), std::min(form.shareRead, 0.99));
        return planter.plant(form, rows);
      };
      FF_TRY(const import::InventoryFaults faults, import::readInventory(file, plant, list.options));
      progress.step(concat("Reading the ", noun, " list"), 1);
      if (const Status status = planter.report(file.filename().string(), noun, faults); !status)
        return status.error().in(file.string());
    }
  }
  return result;
}

}  // namespace farfield::builder
