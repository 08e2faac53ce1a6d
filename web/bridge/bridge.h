#pragma once

#include <span>
#include <vector>

#include <emscripten.h>

#include "core/math.h"
#include "core/settings.h"
#include "farfield/renderer.h"

/// A function for `Wasm.call` or `Wasm.request` of src/wasm.ts, which turn their arguments into these parameters:
///
///     number, boolean   double, int or bool     GPUDevice    WGPUDevice, which stays valid
///     string            const char*             GPUTexture   WGPUTexture, valid during the call
///     typed array       const T*, size_t bytes  null         a null pointer
///
/// For `call` it returns a Reply. For `request` its first parameter is a Ticket, and it calls `answer` now or later.
#define FF_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace farfield::bridge {

/// As JavaScript writes the number once it is rounded to that many significant digits.
std::string decimalOf(double number, int digits);

/// A value, as JSON text.
class Json {
 public:
  struct Field;

  Json() = default;
  Json(double number);
  Json(std::integral auto number) : Json(double(number)) {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const Vec3& v);

  static Json object(std::initializer_list<Field> fields);
  static Json array(std::span<const Json> items);
  template <class Items, class Convert>
  static Json array(const Items& items, Convert convert) {
    std::vector<Json> converted;
    converted.reserve(std::size(items));
    for (const auto& item : items) converted.push_back(convert(item));
    return array(converted);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

struct Json::Field {
  const char* name;
  Json value;
};

/// An array of the SettingInfo of src/types.ts.
Json jsonOf(const std::vector<SettingInfo>& settings);

/// Valid until the next one is made. An error is thrown in TypeScript; a null Reply is `null`.
using Reply = const char*;
Reply reply(const Json& value);
Reply reply(const Error& error);
Reply reply(const Status& status);

/// For `Wasm.lent`: bytes that stay valid until the next call.
struct Lent {
  const void* data = nullptr;
  size_t size = 0;
};

/// The tiles that other modules ask of the engine's.
enum class TileRole : int { Heights, Masks, Edits };

using Ticket = uint32_t;
/// Settles the promise of a request. The bytes are copied.
void answer(Ticket ticket, const Result<Json>& result, std::span<const uint8_t> bytes = {});

}  // namespace farfield::bridge
