#include "import/download.h"

#include "import/web/host.h"

namespace farfield::import {

Result<HttpResponse> httpGet(const std::string& url, size_t mostBytes, bool allowPlain) {
  FF_TRY(const HostValue status,
         askHost("download", {{"url", url}, {"mostBytes", mostBytes}, {"allowPlain", allowPlain}}));
  return HttpResponse{status.get<long>(), hostData<uint8_t>()};
}

std::string md5Of(std::span<const uint8_t> bytes) {
  const auto digest = askHost("md5", {}, std::as_bytes(bytes));
  return digest ? digest->get<std::string>() : "";
}

}  // namespace farfield::import
