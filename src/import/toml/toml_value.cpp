#include "import/toml/toml_value.h"

#include <algorithm>
#include <sstream>

#include <toml++/toml.h>

#include "core/native/file.h"

namespace farfield::import {
namespace {

constexpr size_t kMaxTomlBytes = 1 << 20;
/// toml++ recurses once for each dot of a key, with no limit of its own.
constexpr std::ptrdiff_t kMaxTomlDots = 10'000;
/// No recipe is this deep, so what lies below is never read.
constexpr int kMaxTomlDepth = 8;

TomlValue valueOf(const toml::node& node, int depth) {
  using Kind = TomlValue::Kind;
  TomlValue value{.line = int(node.source().begin.line)};
  if (depth > kMaxTomlDepth) return value;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, item] : *table) {
      value.items.push_back(valueOf(item, depth + 1));
      value.items.back().key = key.str();
      value.items.back().line = int(key.source().begin.line);
    }
    std::ranges::stable_sort(value.items, {}, &TomlValue::line);
  } else if (const toml::array* array = node.as_array()) {
    value.kind = Kind::List;
    for (const toml::node& item : *array) value.items.push_back(valueOf(item, depth + 1));
  } else if (node.is_number() || node.is_boolean()) {
    value.kind = node.is_number() ? Kind::Number : Kind::Boolean;
    value.number = node.is_number() ? node.value_or(double(INFINITY)) : double(node.value_or(false));
  } else {
    value.kind = Kind::Text;
    std::ostringstream printed;
    node.visit([&](const auto& item) { printed << item; });
    value.text = node.value_or(printed.str());
  }
  return value;
}

}  // namespace

Result<TomlValue> parseToml(const std::filesystem::path& file) {
  std::error_code error;
  const bool tooLarge = std::filesystem::file_size(file, error) > kMaxTomlBytes && !error;
  FF_TRY(const Bytes bytes, tooLarge ? Bytes() : readFile(file));
  const std::string text(bytes.begin(), bytes.end());
  if (tooLarge || std::ranges::count(text, '.') > kMaxTomlDots) {
    return fail(file.string(), " is over the limit of 1 MB or ", kMaxTomlDots,
                " dots. Put long lists of trees in a CSV file.");
  }
  try {
    return valueOf(toml::parse(text), 0);
  } catch (const toml::parse_error& failure) {
    const std::string_view cause = failure.description();
    std::string_view remedy;
    if (cause.find("utf-8") != std::string_view::npos) remedy = " Save the file as UTF-8.";
    if (cause.find("escape") != std::string_view::npos) remedy = " Write paths with /, or in 'single quotes'.";
    if (cause.ends_with("value type")) remedy = " Put text in straight quotes.";
    if (cause.ends_with("saw ','")) remedy = " Write decimals with a point, and lists in [brackets].";
    return fail(file.string(), ", line ", failure.source().begin.line, ": ", cause, ".", remedy);
  }
}

std::string tomlString(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace farfield::import
