#pragma once

#include <functional>
#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace farfield {

/// One setting, read and written as text. Keys, help and choices must be string literals.
struct Setting {
  enum class Kind { Number, Integer, Switch, Choice, Color, Text };

  std::string_view key;
  std::string_view help;
  Kind kind = Kind::Number;
  double low = 0, high = 0;
  std::vector<std::string_view> choices;
  std::function<std::string()> get;
  /// False when the text is no valid value, which then stays as it was.
  std::function<bool(std::string_view)> set;
  /// For a colour or text: how it is written, in words.
  std::string_view form;
};

/// The table behind `--set`, both APIs and the viewer's panel. It refers to the values, which must outlive it.
class SettingsTable {
 public:
  void add(std::string_view key, float& value, float low, float high, std::string_view help);
  void add(std::string_view key, int& value, int low, int high, std::string_view help);
  /// Written `on` or `off`.
  void add(std::string_view key, bool& value, std::string_view help);
  /// A linear colour, written `#rrggbb` in sRGB.
  void addColor(std::string_view key, vec3& value, std::string_view help);

  void addText(std::string_view key, std::string_view form, std::string_view help, std::function<std::string()> get,
               std::function<bool(std::string_view)> set);

  /// `names` lists the enumerators from zero.
  template <class Enum>
  void add(std::string_view key, Enum& value, std::vector<std::string_view> names, std::string_view help) {
    addChoice(key, std::move(names), help, [&value] { return size_t(value); }, [&value](size_t i) { value = Enum(i); });
  }

  void addChoice(std::string_view key, std::vector<std::string_view> names, std::string_view help,
                 const std::function<size_t()>& get, const std::function<void(size_t)>& set);

  Status set(std::string_view key, std::string_view text) const;
  [[nodiscard]] Result<std::string> get(std::string_view key) const;
  [[nodiscard]] std::span<const Setting> entries() const { return entries_; }

 private:
  [[nodiscard]] Result<const Setting*> find(std::string_view key) const;

  std::vector<Setting> entries_;
};

/// The values that a setting takes, in words.
std::string validValues(const Setting& setting);

}  // namespace farfield
