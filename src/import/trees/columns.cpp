#include "import/trees/columns.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <numbers>

#include "import/letter_case.h"

namespace farfield::import {
namespace {

constexpr size_t kBatchRows = 65536;
/// The tallest tree is 116 m.
constexpr double kTallestPlant = 200;

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Whether exactly three digits begin `text`.
bool startsWithGroup(std::string_view text) { return std::min(text.find_first_not_of("0123456789"), text.size()) == 3; }

std::optional<double> parsePlain(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// With a point for the decimal mark, a hyphen for the minus sign, and nothing between groups of thousands.
std::string plainNumber(std::string_view cell, char decimalMark) {
  constexpr std::string_view kMinus = "\u2212";
  constexpr std::array<std::string_view, 7> kGroupMarks = {".", ",", " ", "'", "\u00a0", "\u202f", "\u2019"};
  std::string plain;
  if (cell.starts_with(kMinus)) {
    plain = "-";
    cell.remove_prefix(kMinus.size());
  }
  for (bool inFraction = false; !cell.empty(); cell.remove_prefix(1)) {
    const auto* const mark = std::ranges::find_if(kGroupMarks, [&](auto text) { return cell.starts_with(text); });
    if (cell[0] == decimalMark) {
      inFraction = true;
      plain += '.';
    } else if (mark != kGroupMarks.data() + kGroupMarks.size() && !inFraction && !plain.empty() &&
               isDigit(plain.back()) && startsWithGroup(cell.substr(mark->size()))) {
      cell.remove_prefix(mark->size() - 1);
    } else {
      plain += cell[0];
    }
  }
  return plain;
}

struct Headings {
  Column::Role role;
  std::vector<std::string_view> names;
};

/// In order of rank.
const std::vector<Headings>& knownHeadings() {
  using enum Column::Role;
  static const std::vector<Headings> kHeadings = {
      {X, {"x", "easting", "east", "pointx", "xcoord", "xcoordinate", "utmx", "xutm"}},
      {Y, {"y", "northing", "north", "pointy", "ycoord", "ycoordinate", "utmy", "yutm"}},
      {Z, {"z"}},
      {Longitude, {"lon", "longitude", "lng", "long", "decimallongitude"}},
      {Latitude, {"lat", "latitude", "decimallatitude"}},
      {Species, {"species", "speciesname", "treespecies", "speciescode"}},
      {Height, {"height", "treeheight", "ht", "h", "totalheight"}},
      {Scale, {"scale"}},
      {Yaw, {"yaw", "rotation"}}};
  return kHeadings;
}

/// The factor to metres or degrees that the end of a heading states.
std::optional<double> unitNamed(std::string_view suffix) {
  constexpr double kRadian = 180 / std::numbers::pi;
  static const std::map<std::string_view, double> kUnits = {
      {"", 1},        {"m", 1},         {"metres", 1}, {"meters", 1},  {"cm", 0.01},     {"dm", 0.1},
      {"ft", 0.3048}, {"feet", 0.3048}, {"deg", 1},    {"degrees", 1}, {"rad", kRadian}, {"radians", kRadian}};
  const auto found = kUnits.find(suffix);
  return found == kUnits.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<Column> Column::named(std::string_view heading) {
  std::string name = lowerCase(std::string(heading));
  std::erase_if(name, [](char c) { return !isDigit(c) && (c < 'a' || c > 'z'); });
  for (int rank = 0; const auto& [role, starts] : knownHeadings()) {
    for (const std::string_view start : starts) {
      ++rank;
      const auto unit = name.starts_with(start) ? unitNamed(name.substr(start.size())) : std::nullopt;
      // Coordinates are in the unit of their system, whatever the heading says.
      if (unit) return Column{role, role == Height || role == Yaw ? *unit : 1, rank};
    }
  }
  return std::nullopt;
}

Status Column::store(double value, InventoryRow& row) const {
  value *= unit;
  if (role == X || role == Longitude) row.x = value;
  if (role == Y || role == Latitude) row.y = value;
  if (role == Z) row.z = value;
  if (role == Yaw) row.yaw = float(std::fmod(value, 360));
  if (role != Height && role != Scale) return {};
  if (value < 0 || value > kTallestPlant) {
    return fail(value, " is not from 0 to ", kTallestPlant, ". Leave the cell empty if it is unknown; if heights are ",
                "not in metres, name the column height_cm or height_ft.");
  }
  // Inventories write zero for a tree that was not measured.
  if (value > 0) (role == Height ? row.height : row.scale) = float(value);
  return {};
}

std::string_view trimmed(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\u00a0", "\u200b", "\ufeff", "\x1a"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

bool isBlank(std::string_view cell) {
  if (cell.empty()) return true;
  if (isDigit(cell.back())) return false;
  constexpr std::array<std::string_view, 7> kBlanks = {"na", "n/a", "#n/a", "null", "none", "nan", "-"};
  return std::ranges::count(kBlanks, lowerCase(std::string(cell))) > 0;
}

char decimalMarkOf(std::string_view cell) {
  const size_t last = cell.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = cell[last];
  if (cell.find(mark) != last) return mark == '.' ? ',' : '.';
  const std::string_view whole = cell.substr(0, last).substr(std::min(cell.find_first_of("0123456789"), last));
  const bool mayGroup = last + 4 == cell.size() && !whole.empty() && whole.size() <= 3 && whole[0] != '0';
  return mayGroup ? char(0) : mark;
}

Result<double> parseCell(std::string_view cell, char decimalMark) {
  if (decimalMark == '.') {
    if (const auto value = parsePlain(cell)) return *value;
  }
  const char own = decimalMarkOf(cell), mark = own != 0 ? own : decimalMark;
  const auto value = parsePlain(plainNumber(cell, mark));
  if (!value) return fail("\"", cell.substr(0, 40), "\" is not a number.");
  if (mark == 0 && cell.find_first_of(".,") != std::string_view::npos) {
    return fail("\"", cell, "\" may have three decimals or a thousands separator. Save numbers without separators, ",
                "and with another count of decimals.");
  }
  return *value;
}

Status checkRowCount(uint64_t rows) {
  if (rows <= kMaxInventoryRows) return {};
  return fail("it has more than the limit of ", kMaxInventoryRows, " trees. Place so many by a rule and a mask.");
}

Status RowBatches::setCrs(const std::string& crs) {
  if (count_ > kBatchRows) return fail("it names its system after its trees. Move \"crs\" before \"features\".");
  form.crs = crs;
  return {};
}

Status RowBatches::add(InventoryRow row) {
  FF_CHECK(checkRowCount(++count_));
  if (rows_.size() == kBatchRows) {
    FF_CHECK((*sink_)(form, rows_));
    rows_.clear();
  }
  rows_.push_back(std::move(row));
  return {};
}

Status RowBatches::finish() { return rows_.empty() ? fail("it lists no trees.") : (*sink_)(form, rows_); }

}  // namespace farfield::import
