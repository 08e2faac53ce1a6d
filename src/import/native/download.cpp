#include "import/download.h"

#include <array>
#include <format>
#include <memory>

#include <curl/curl.h>
#include <openssl/evp.h>

#include "core/native/platform.h"

namespace farfield::import {
namespace {

constexpr long kPatienceSeconds = 20;

struct Received {
  Bytes bytes;
  size_t limit = 0;
};

size_t receive(char* data, size_t /*one*/, size_t count, void* user) {
  auto& received = *static_cast<Received*>(user);
  if (received.bytes.size() + count > received.limit) return 0;
  received.bytes.insert(received.bytes.end(), data, data + count);
  return count;
}

}  // namespace

Result<HttpResponse> httpGet(const std::string& url, size_t mostBytes, bool allowPlain) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  Received received{.limit = mostBytes};
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, allowPlain ? "http,https" : "https");
  curl_easy_setopt(curl.get(), CURLOPT_USERAGENT, "Farfield");
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_MAXREDIRS, 5L);
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 100L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &received);
  // The path that libcurl was compiled with is wrong once an installation has been moved.
  const auto roots = binaryOf(reinterpret_cast<const void*>(&curl_easy_init)).parent_path() / "../ssl/cacert.pem";
  if (std::error_code error; std::filesystem::exists(roots, error)) {
    curl_easy_setopt(curl.get(), CURLOPT_CAINFO, roots.string().c_str());
  }
  const CURLcode code = curl_easy_perform(curl.get());
  if (code == CURLE_WRITE_ERROR) return fail("the answer is longer than it should be");
  if (code != CURLE_OK) return fail(curl_easy_strerror(code));
  HttpResponse response{.body = std::move(received.bytes)};
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

std::string md5Of(std::span<const uint8_t> bytes) {
  std::array<unsigned char, 16> digest{};
  EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_md5(), nullptr);
  std::string text;
  for (const unsigned char byte : digest) text += std::format("{:02x}", byte);
  return text;
}

}  // namespace farfield::import
