#pragma once

#include <span>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/result.h"

namespace farfield::import {

using HostValue = nlohmann::json;

/// Calls the service of this name in web/src/import, and waits for it even if it is asynchronous. What it throws
/// becomes the error.
Result<HostValue> askHost(const char* service, const HostValue& request = {}, std::span<const std::byte> data = {});

size_t hostDataBytes();
void takeHostData(void* into);

/// The typed array that came with the last answer.
template <class T>
std::vector<T> hostData() {
  std::vector<T> values(hostDataBytes() / sizeof(T));
  takeHostData(values.data());
  return values;
}

/// JSON text, in which bytes that are no UTF-8 are replaced.
std::string textOf(const HostValue& value);

/// What an exported function returns: {"value": …} or {"error": …}. Valid until the next is made.
const char* replyWith(const Result<HostValue>& result);

/// For what only the native libraries can do.
template <class... Parts>
Error needsTheCommand(const Parts&... cause) {
  return fail(cause..., " The command 'farfield build' has no such limit.");
}

}  // namespace farfield::import
