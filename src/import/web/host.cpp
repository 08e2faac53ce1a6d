#include "import/web/host.h"

#include <emscripten.h>

namespace farfield::import {
namespace {

// clang-format off
EM_JS_DEPS(farfieldHost, "$stringToNewUTF8,$UTF8ToString");

EM_ASYNC_JS(char*, callService, (const char* service, const char* request, const void* data, size_t bytes), {
  const answer = await Module.ask(UTF8ToString(service), UTF8ToString(request), HEAPU8.slice(data, data + bytes));
  Module.lastData = answer.data;
  return stringToNewUTF8(answer.text);
});

EM_JS(size_t, lastDataBytes, (), { return Module.lastData.length; });

EM_JS(void, moveLastData, (void* into), {
  HEAPU8.set(Module.lastData, into);
  Module.lastData = null;
});
// clang-format on

}  // namespace

Result<HostValue> askHost(const char* service, const HostValue& request, std::span<const std::byte> data) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      callService(service, textOf(request).c_str(), data.data(), data.size()), std::free);
  HostValue answer = HostValue::parse(text.get());
  if (!answer.contains("error")) return std::move(answer["value"]);
  const std::string cause = answer["error"];
  return answer.value("needsTheCommand", false) ? needsTheCommand(cause) : fail(cause);
}

size_t hostDataBytes() { return lastDataBytes(); }

void takeHostData(void* into) { moveLastData(into); }

std::string textOf(const HostValue& value) { return value.dump(-1, ' ', false, HostValue::error_handler_t::replace); }

const char* replyWith(const Result<HostValue>& result) {
  static std::string last;
  last = textOf(result ? HostValue{{"value", *result}} : HostValue{{"error", result.error().message}});
  return last.c_str();
}

}  // namespace farfield::import
