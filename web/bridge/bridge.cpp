#include "bridge/bridge.h"

#include <array>

namespace farfield::bridge {
namespace {

// clang-format off
EM_JS(void, settle, (Ticket ticket, Reply text, const uint8_t* bytes, size_t size), {
  Module.settle(ticket, text, HEAPU8.slice(bytes, bytes + size));
});
EM_JS(void, writeDecimal, (double number, int digits, char* text, size_t size), {
  stringToUTF8(String(digits < 17 ? Number(number.toPrecision(digits)) : number), text, size);
});
EM_JS_DEPS(bridge, "$stringToUTF8");
// clang-format on

Reply keep(const Json& wrapped) {
  static Json last;
  last = wrapped;
  return last.text().c_str();
}

}  // namespace

std::string decimalOf(double number, int digits) {
  std::array<char, 32> text{};
  writeDecimal(number, digits, text.data(), text.size());
  return text.data();
}

Json::Json(double number) : text_(std::isfinite(number) ? decimalOf(number, 17) : "null") {}

Json::Json(std::string_view text) : text_("\"") {
  for (const char c : text) {
    const bool escaped = c == '"' || c == '\\' || uint8_t(c) < ' ';
    text_ += escaped ? "\\u" + hexDigits(uint8_t(c), 4) : std::string(1, c);
  }
  text_ += '"';
}

Json::Json(const Vec3& v) : Json(array(std::array<Json, 3>{v.x, v.y, v.z})) {}

Json Json::object(std::initializer_list<Field> fields) {
  Json json;
  json.text_ = "{";
  for (const Field& field : fields) {
    json.text_ += concat(&field == fields.begin() ? "\"" : ",\"", field.name, "\":", field.value.text_);
  }
  json.text_ += '}';
  return json;
}

Json Json::array(std::span<const Json> items) {
  Json json;
  json.text_ = "[";
  for (const Json& item : items) json.text_ += concat(&item == items.data() ? "" : ",", item.text_);
  json.text_ += ']';
  return json;
}

Json jsonOf(const std::vector<SettingInfo>& settings) {
  return Json::array(settings, [](const SettingInfo& setting) {
    constexpr std::array kKinds{"number", "integer", "switch", "choice", "color", "text"};
    return Json::object(
        {{"key", setting.key},
         {"help", setting.help},
         {"value", setting.value},
         {"kind", kKinds[size_t(setting.kind)]},
         {"low", setting.low},
         {"high", setting.high},
         {"choices", Json::array(setting.choices, [](const std::string& name) { return Json(name); })}});
  });
}

Reply reply(const Json& value) { return keep(Json::object({{"value", value}})); }
Reply reply(const Error& error) { return keep(Json::object({{"error", error.message}})); }
Reply reply(const Status& status) { return status ? nullptr : reply(status.error()); }

void answer(Ticket ticket, const Result<Json>& result, std::span<const uint8_t> bytes) {
  settle(ticket, result ? reply(*result) : reply(result.error()), bytes.data(), bytes.size());
}

}  // namespace farfield::bridge
