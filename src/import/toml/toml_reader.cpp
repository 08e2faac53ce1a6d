#include "import/toml/toml_reader.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace farfield::import {
namespace {

using TomlKind = TomlValue::Kind;

std::string describe(const TomlValue& value) {
  switch (value.kind) {
    case TomlKind::Number:
      return toText(value.number);
    case TomlKind::Boolean:
      return value.number != 0 ? "true" : "false";
    case TomlKind::Text:
      return concat("the text \"", value.text, "\"");
    case TomlKind::List:
      return concat("a list of ", value.items.size());
    default:
      return "a table";
  }
}

std::string withCommas(std::span<const std::string_view> names) {
  std::string text;
  for (const std::string_view name : names) text += concat(text.empty() ? "" : ", ", name);
  return text;
}

}  // namespace

std::string TomlReader::keyIn(const std::string& table, std::string_view name) {
  return concat(table, table.empty() ? "" : ".", name);
}

Result<std::vector<const TomlValue*>> TomlReader::entriesOf(const TomlValue& table, const std::string& key,
                                                            std::span<const std::string_view> names) const {
  std::vector<const TomlValue*> entries(names.size());
  if (table.kind == TomlKind::Text) {
    entries[0] = &table;
  } else if (table.kind != TomlKind::Table) {
    return mustBe(table, key, "a table");
  }
  if (key.empty()) topNames_.assign(names.begin(), names.end());
  for (const TomlValue& item : table.items) {
    const auto name = std::ranges::find(names, item.key);
    if (name == names.end() && std::ranges::count(topNames_, item.key) > 0) {
      return errorAt(item, concat("unknown key \"", item.key, "\" in ", key,
                                  ". Move it to the top of the file, above the first table."));
    }
    if (name == names.end()) {
      return errorAt(item, concat("unknown key \"", item.key, "\"", key.empty() ? "" : " in ", key, ". Did you mean \"",
                                  nearestName(item.key, names), "\"?\nThe keys here are: ", withCommas(names), "."));
    }
    entries[size_t(name - names.begin())] = &item;
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const KeyRule& rule = ruleOf(keyIn(key, names[i]));
    const bool excused = !rule.unless.empty() && std::ranges::count(table.items, rule.unless, &TomlValue::key) > 0;
    if (entries[i] == nullptr && rule.required && !excused) {
      return errorAt(table, concat(key.empty() ? "the file" : key, " needs the key \"", names[i], "\"."));
    }
  }
  return entries;
}

Status TomlReader::readPlain(const TomlValue& from, const std::string& key, std::string& value) const {
  if (const size_t count = ruleOf(key).orNumbers; count > 0 && from.kind != TomlKind::Text) {
    if (count > 1) FF_CHECK(checkTuple(from, key, count));
    for (const TomlValue& item : count > 1 ? std::span(from.items) : std::span(&from, 1)) {
      FF_CHECK(checkNumber(item, key, false, -INFINITY));
      std::array<char, 32> digits{};
      value += value.empty() ? "" : ",";
      value.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), item.number).ptr);
    }
    return {};
  }
  if (from.kind != TomlKind::Text) return mustBe(from, key, "text in quotes");
  const auto& choices = ruleOf(key).choices;
  if (!choices.empty() && std::ranges::find(choices, from.text) == choices.end()) {
    return errorAt(from, concat(key, " cannot be \"", from.text, "\". Did you mean \"", nearestName(from.text, choices),
                                "\"?\nThe choices are: ", withCommas(choices), "."));
  }
  value = from.text;
  return {};
}

Status TomlReader::readPlain(const TomlValue& from, const std::string& key, std::filesystem::path& value) const {
  if (from.kind != TomlKind::Text || from.text.empty()) return mustBe(from, key, "a file's name in quotes");
  // A recipe written on Windows builds anywhere, even if TOML took the start of a name in "maps\north" for an escape.
  constexpr std::string_view kEscaped = "\b\t\n\f\r", kLetters = "btnfr";
  std::string name;
  for (const char c : from.text) {
    const size_t escape = kEscaped.find(c);
    name += escape != std::string_view::npos ? std::string{'/', kLetters[escape]} : std::string{c == '\\' ? '/' : c};
  }
  const std::filesystem::path path = std::u8string(name.begin(), name.end());
  if (reach_ == Reach::OwnFolder && leavesFolder(path)) {
    return errorAt(from, concat(key, " names ", name, ", which is outside the project. Add the file to the project."));
  }
  value = file_.parent_path() / path;
  return {};
}

Status TomlReader::readPlain(const TomlValue& from, const std::string& key, bool& value) const {
  if (from.kind != TomlKind::Boolean) return mustBe(from, key, "true or false");
  value = from.number != 0;
  return {};
}

Status TomlReader::checkNumber(const TomlValue& from, const std::string& key, bool whole, double lowest) const {
  if (from.kind != TomlKind::Number) return mustBe(from, key, "a number");
  if (whole && from.number != std::floor(from.number)) return mustBe(from, key, "a whole number");
  const double low = std::max(ruleOf(key).low, lowest), high = ruleOf(key).high;
  if (from.number >= low && from.number <= high) return {};
  return mustBe(from, key, concat("from ", low, " to ", high));
}

Status TomlReader::checkTuple(const TomlValue& from, const std::string& key, size_t length) const {
  if (from.kind != TomlKind::List || from.items.size() != length) {
    return mustBe(from, key, concat("a list of ", length, " numbers in brackets"));
  }
  const TomlValue &first = from.items.front(), &last = from.items.back();
  if (ruleOf(key).ascending && last.kind == TomlKind::Number && first.number > last.number) {
    return errorAt(from, concat(key, " must have its lower end first: [", last.number, ", ", first.number, "]."));
  }
  return {};
}

const KeyRule& TomlReader::ruleOf(const std::string& key) const {
  static const KeyRule kAnything;
  const auto rule =
      std::ranges::find_if(rules_, [&](const KeyRule& r) { return ("." + key).ends_with(concat(".", r.key)); });
  return rule == rules_.end() ? kAnything : *rule;
}

Error TomlReader::errorAt(const TomlValue& value, const std::string& message) const {
  return fail(file_.string(), ", line ", std::max(value.line, 1), ": ", message);
}

Error TomlReader::mustBe(const TomlValue& value, const std::string& key, const std::string& what) const {
  return errorAt(value, concat(key, " must be ", what, ", not ", describe(value), "."));
}

}  // namespace farfield::import
