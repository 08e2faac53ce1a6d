#pragma once

#include <limits>
#include <span>

#include "import/toml/reach.h"
#include "import/toml/toml_value.h"
#include "world/record.h"

namespace farfield::import {

/// What a key may hold, beyond what its type says.
struct KeyRule {
  /// The end of a dotted path: "slope" applies in every table, "species.model" in one.
  std::string_view key;
  /// Of each number.
  double low = -1e9, high = 1e9;
  /// A pair is [least, greatest].
  bool ascending = false;
  bool required = false;
  /// Another key of the table, which may stand in for a required one.
  std::string_view unless;
  std::vector<std::string_view> choices;
  /// Text may instead be so many numbers, which are read as if written with commas between them.
  size_t orNumbers = 0;
};

/// Fills any struct that has `fields` (world/record.h) from a TOML file. Fields may also be booleans and paths, which
/// are relative to the file. One item may stand for a list of one, and text for a table with only its first key.
/// A struct with a member `others` may be a list, whose first item it is, and one with a member `metres` may be just
/// that. A TomlValue is taken as it stands.
class TomlReader {
 public:
  TomlReader(std::filesystem::path file, std::span<const KeyRule> rules, Reach reach)
      : file_(std::move(file)), rules_(rules), reach_(reach) {}

  template <class T>
  Status read(const TomlValue& from, const std::string& key, T& value) const {
    if constexpr (std::same_as<T, TomlValue>) {
      value = from;
    } else if constexpr (requires { value.metres; }) {
      return from.kind == TomlValue::Kind::Table ? readTable(from, key, value) : read(from, key, value.metres);
    } else if constexpr (requires { value.others; }) {
      if (from.kind != TomlValue::Kind::List || from.items.empty()) return readTable(from, key, value);
      FF_CHECK(readTable(from.items.front(), key, value));
      for (const TomlValue& item : std::span(from.items).subspan(1))
        FF_CHECK(readTable(item, key, value.others.emplace_back()));
    } else if constexpr (world::record::Struct<T>) {
      return readTable(from, key, value);
    } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::filesystem::path> ||
                         std::same_as<T, bool>) {
      return readPlain(from, key, value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      FF_CHECK(checkNumber(from, key, std::integral<T>, double(std::numeric_limits<T>::lowest())));
      value = T(from.number);
    } else if constexpr (world::record::Optional<T>) {
      return read(from, key, value.emplace());
    } else if constexpr (world::record::FixedVector<T>) {
      FF_CHECK(checkTuple(from, key, size_t(T::length())));
      for (int i = 0; i < T::length(); ++i) FF_CHECK(read(from.items[size_t(i)], key, value[i]));
    } else {
      value.clear();
      for (const TomlValue& item : from.kind == TomlValue::Kind::List ? from.items : std::span(&from, 1)) {
        FF_CHECK(read(item, key, value.emplace_back()));
      }
    }
    return {};
  }

 private:
  template <class T>
  Status readTable(const TomlValue& from, const std::string& key, T& value) const {
    std::vector<std::string_view> names;
    value.fields([&](const char* name, auto& /*field*/) { names.emplace_back(name); });
    FF_TRY(const auto entries, entriesOf(from, key, names));
    Status status;
    size_t index = 0;
    value.fields([&](const char* name, auto& field) {
      const TomlValue* entry = entries[index++];
      if (status && entry != nullptr) status = read(*entry, keyIn(key, name), field);
    });
    return status;
  }

  static std::string keyIn(const std::string& table, std::string_view name);

  /// The value of each name, or null. Fails for an unknown key or a missing required one.
  [[nodiscard]] Result<std::vector<const TomlValue*>> entriesOf(const TomlValue& table, const std::string& key,
                                                                std::span<const std::string_view> names) const;
  Status readPlain(const TomlValue& from, const std::string& key, std::string& value) const;
  Status readPlain(const TomlValue& from, const std::string& key, std::filesystem::path& value) const;
  Status readPlain(const TomlValue& from, const std::string& key, bool& value) const;
  Status checkNumber(const TomlValue& from, const std::string& key, bool whole, double lowest) const;
  Status checkTuple(const TomlValue& from, const std::string& key, size_t length) const;
  [[nodiscard]] const KeyRule& ruleOf(const std::string& key) const;
  [[nodiscard]] Error errorAt(const TomlValue& value, const std::string& message) const;
  [[nodiscard]] Error mustBe(const TomlValue& value, const std::string& key, const std::string& what) const;

  std::filesystem::path file_;
  std::span<const KeyRule> rules_;
  Reach reach_;
  /// The keys of the top level, which are easily written under the last table by mistake.
  mutable std::vector<std::string_view> topNames_;
};

/// What the file leaves out stays as it is in `value`.
template <class T>
Result<T> readToml(const std::filesystem::path& file, std::span<const KeyRule> rules = {},
                   Reach reach = Reach::Anywhere, T value = T()) {
  FF_TRY(const TomlValue root, parseToml(file));
  FF_CHECK(TomlReader(file, rules, reach).read(root, "", value));
  return value;
}

}  // namespace farfield::import
