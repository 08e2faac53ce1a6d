#include "core/settings.h"

#include <algorithm>
#include <charconv>

namespace farfield {
namespace {

template <class T>
Setting numberSetting(std::string_view key, T& value, T low, T high, std::string_view help) {
  const auto set = [&value, low, high](std::string_view text) {
    const auto number = parseNumber(text);
    if (!number || float(*number) < float(low) || float(*number) > float(high)) return false;
    if (std::integral<T> && std::floor(*number) != *number) return false;
    value = T(*number);
    return true;
  };
  const auto kind = std::integral<T> ? Setting::Kind::Integer : Setting::Kind::Number;
  return {key, help, kind, double(low), double(high), {}, [&value] { return toText(value); }, set};
}

}  // namespace

void SettingsTable::add(std::string_view key, float& value, float low, float high, std::string_view help) {
  entries_.push_back(numberSetting(key, value, low, high, help));
}

void SettingsTable::add(std::string_view key, int& value, int low, int high, std::string_view help) {
  entries_.push_back(numberSetting(key, value, low, high, help));
}

void SettingsTable::add(std::string_view key, bool& value, std::string_view help) {
  add<bool>(key, value, {"off", "on"}, help);
  entries_.back().kind = Setting::Kind::Switch;
}

void SettingsTable::addColor(std::string_view key, vec3& value, std::string_view help) {
  const auto get = [&value] {
    const uvec3 bytes(glm::round(srgbFromLinear(value) * 255.0f));
    return "#" + hexDigits(bytes.r << 16 | bytes.g << 8 | bytes.b, 6);
  };
  const auto set = [&value](std::string_view text) {
    uint32_t rgb = 0;
    if (text.size() != 7 || text[0] != '#') return false;
    if (std::from_chars(text.data() + 1, text.data() + 7, rgb, 16).ptr != text.data() + 7) return false;
    value = linearFromSrgb(vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0f);
    return true;
  };
  addText(key, "a colour as #rrggbb", help, get, set);
  entries_.back().kind = Setting::Kind::Color;
}

void SettingsTable::addText(std::string_view key, std::string_view form, std::string_view help,
                            std::function<std::string()> get, std::function<bool(std::string_view)> set) {
  entries_.push_back({.key = key,
                      .help = help,
                      .kind = Setting::Kind::Text,
                      .get = std::move(get),
                      .set = std::move(set),
                      .form = form});
}

void SettingsTable::addChoice(std::string_view key, std::vector<std::string_view> names, std::string_view help,
                              const std::function<size_t()>& get, const std::function<void(size_t)>& set) {
  Setting setting{.key = key, .help = help, .kind = Setting::Kind::Choice};
  setting.get = [names, get] { return std::string(names[get()]); };
  setting.set = [names, set](std::string_view text) {
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) set(size_t(found - names.begin()));
    return found != names.end();
  };
  setting.choices = std::move(names);
  entries_.push_back(std::move(setting));
}

Result<const Setting*> SettingsTable::find(std::string_view key) const {
  std::vector<std::string_view> keys;
  for (const Setting& setting : entries_) {
    if (setting.key == key) return &setting;
    keys.push_back(setting.key);
  }
  return fail("there is no setting '", key, "'. Did you mean '", nearestName(key, keys), "'?");
}

Status SettingsTable::set(std::string_view key, std::string_view text) const {
  FF_TRY(const Setting* setting, find(key));
  if (!setting->set(text)) return fail(key, " cannot be '", text, "'. Use ", validValues(*setting), ".");
  return {};
}

Result<std::string> SettingsTable::get(std::string_view key) const {
  FF_TRY(const Setting* setting, find(key));
  return setting->get();
}

std::string validValues(const Setting& setting) {
  if (!setting.form.empty()) return std::string(setting.form);
  if (setting.choices.empty()) {
    const char* noun = setting.kind == Setting::Kind::Integer ? "a whole number" : "a number";
    return concat(noun, " from ", setting.low, " to ", setting.high);
  }
  std::string words;
  for (size_t i = 0; i < setting.choices.size(); ++i) {
    words += concat(i == 0 ? "" : i + 1 == setting.choices.size() ? " or " : ", ", setting.choices[i]);
  }
  return words;
}

}  // namespace farfield
