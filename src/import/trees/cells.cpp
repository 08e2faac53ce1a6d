#include "import/trees/cells.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "core/name_words.h"
#include "core/text.h"
#include "import/letter_case.h"

namespace farfield::import {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Whether exactly three digits begin `text`.
bool startsWithGroup(std::string_view text) { return std::min(text.find_first_not_of("0123456789"), text.size()) == 3; }

std::optional<double> parsePlain(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
#ifndef __cpp_lib_to_chars
  // This library has no from_chars for doubles, and strtod also takes blanks and hexadecimal.
  const bool isDecimal = !text.starts_with('+') && text.find_first_not_of("0123456789.eE+-") == std::string_view::npos;
  return isDecimal ? parseNumber(text) : std::nullopt;
#else
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
#endif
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
    // NOLINTNEXTLINE(readability-qualified-auto): not every library's iterator is a pointer.
    const auto mark = std::ranges::find_if(kGroupMarks, [&](auto text) { return cell.starts_with(text); });
    if (cell[0] == decimalMark) {
      inFraction = true;
      plain += '.';
    } else if (mark != kGroupMarks.end() && !inFraction && !plain.empty() && isDigit(plain.back()) &&
               startsWithGroup(cell.substr(mark->size()))) {
      cell.remove_prefix(mark->size() - 1);
    } else {
      plain += cell[0];
    }
  }
  return plain;
}

/// A number, and the unit after it if there is one.
Result<std::pair<double, std::optional<double>>> numberAndUnit(std::string_view text, char decimalMark,
                                                               Quantity quantity) {
  const size_t end = text.find_last_of("0123456789") + 1;
  const auto unit = unitNamed(lowerCase(std::string(trimmed(text.substr(end)))), quantity);
  FF_TRY(const double number, parseCell(unit ? text.substr(0, end) : text, decimalMark));
  return std::pair(number, unit);
}

}  // namespace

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
  return isAmong(R"(na n/a n.a. #n/a #nv null <null> (null) \n none nan - -- ? unknown k.a. n.d. n/d nd)",
                 lowerCase(std::string(cell)));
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

std::optional<double> unitNamed(std::string_view name, Quantity quantity) {
  struct Unit {
    Quantity quantity;
    double factor;
    std::string_view names;
  };
  using enum Quantity;
  constexpr auto kUnits =
      std::to_array<Unit>({{Length, 1, "m m. metre metres meter meters mètres mtres metros metri \u043c"},
                           {Length, 0.1, "dm"},
                           {Length, 0.01, "cm centimetres centimeters \u0441\u043c"},
                           {Length, 0.001, "mm"},
                           {Length, 0.3048, "ft ft. feet foot '"},
                           {Length, 0.0254, "in inch inches"},
                           {Angle, 1, "deg degree degrees grad grados gradi \u00b0"},
                           {Angle, 180 / std::numbers::pi, "rad radian radians"}});
  for (const Unit& unit : kUnits) {
    if (unit.quantity == quantity && isAmong(unit.names, name)) return unit.factor;
  }
  return std::nullopt;
}

Result<double> parseMeasure(std::string_view cell, char decimalMark, Quantity quantity, double unit) {
  if (const auto plain = decimalMark == '.' ? parsePlain(cell) : std::nullopt) return *plain * unit;
  const auto whole = numberAndUnit(cell, decimalMark, quantity);
  if (whole) return whole->first * whole->second.value_or(unit);
  for (const std::string_view link : {"-", "\u2013", " to ", " bis ", " tot ", " a ", " \u00e0 "}) {
    const size_t at = cell.find(link, 1);
    if (at == std::string_view::npos) continue;
    const auto low = numberAndUnit(trimmed(cell.substr(0, at)), decimalMark, quantity);
    const auto high = numberAndUnit(trimmed(cell.substr(at + link.size())), decimalMark, quantity);
    if (!low || !high) continue;
    const double highUnit = high->second.value_or(unit);
    const double from = low->first * low->second.value_or(highUnit), to = high->first * highUnit;
    if (from <= to) return (from + to) / 2;
  }
  return whole.error();
}

}  // namespace farfield::import
