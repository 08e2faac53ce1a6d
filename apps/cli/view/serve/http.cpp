#include "cli/view/serve/http.h"

#include <future>
#include <list>

#include <libdeflate.h>

#include "cli/view/serve/certificate.h"
#include "core/native/file.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kPortsTried = 20;

/// An open connection holds its thread even while it is idle, so in a pool a few browsers would keep the next waiting.
class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> connection) override {
    threads_.remove_if(
        [](const auto& thread) { return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    try {
      threads_.push_back(std::async(std::launch::async, std::move(connection)));
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  void shutdown() override { threads_.clear(); }

 private:
  std::list<std::future<void>> threads_;
};

/// Nothing for a hidden file, or one that lies outside the site once links are followed.
std::optional<fs::path> siteFile(const fs::path& site, const std::string& urlPath) {
  std::error_code error;
  const std::string name = urlPath.ends_with('/') ? urlPath + "index.html" : urlPath;
  const fs::path file = fs::canonical(site / fs::path(name).relative_path(), error);
  const fs::path inside = file.lexically_relative(site);
  if (error || inside.empty() || !fs::is_regular_file(file, error)) return std::nullopt;
  const bool hidden = std::ranges::any_of(inside, [](const fs::path& part) { return part.string().starts_with('.'); });
  return hidden ? std::nullopt : std::optional(file);
}

/// The engine is most of what the first picture waits for, and httplib compresses only text.
void sendCompressedWasm(const Bytes& module, httplib::Response& response) {
  constexpr int kLevel = 6;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), module.size()), 0);
  packed.resize(libdeflate_gzip_compress(compressor.get(), module.data(), module.size(), packed.data(), packed.size()));
  response.set_header("Content-Encoding", "gzip");
  response.set_content(std::move(packed), "application/wasm");
}

}  // namespace

bool namesThisMachine(const std::string& address) {
  static const std::regex kLoopback(R"((https?://)?(([\w-]+\.)*localhost|127\.0\.0\.1|\[::1\])(:\d+)?)");
  constexpr size_t kLongestName = 300;
  return address.size() <= kLongestName && std::regex_match(address, kLoopback);
}

void sendStaticFile(const fs::path& site, const std::string& urlPath, const httplib::Request& request,
                    httplib::Response& response) {
  const auto file = siteFile(site, urlPath);
  if (!file) {
    response.status = httplib::NotFound_404;
    return response.set_content("This site has no such file.\n", "text/plain");
  }
  const bool namedByContent = file->parent_path() == site / "data" && file->extension() == ".bin";
  response.set_header("Cache-Control", namedByContent ? "max-age=31536000, immutable" : "no-cache");
  if (file->extension() == ".wasm" && request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos) {
    if (const auto module = readFile(*file)) return sendCompressedWasm(*module, response);
  }
  response.set_file_content(file->string());
}

Result<std::unique_ptr<httplib::Server>> createServer(const ServeOptions& options) {
  std::unique_ptr<httplib::Server> server;
  if (!options.certificate.empty()) {
    server = std::make_unique<httplib::SSLServer>(options.certificate.c_str(), options.key.c_str());
  } else if (options.https) {
    FF_TRY(const Certificate made, selfSignedCertificate());
    server = std::make_unique<httplib::SSLServer>(httplib::SSLServer::PemMemory{.cert_pem = made.certificate.data(),
                                                                                .cert_pem_len = made.certificate.size(),
                                                                                .key_pem = made.key.data(),
                                                                                .key_pem_len = made.key.size()});
  } else {
    server = std::make_unique<httplib::Server>();
  }
  if (!server->is_valid()) {
    return fail(options.certificate, " and ", options.key, " are not a PEM certificate and its private key.");
  }
  // The default would share a port that is in use, and two sites would answer in turn.
  server->set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&on), sizeof(on));
  });
  server->new_task_queue = [] { return new ThreadPerConnection; };
  server->set_tcp_nodelay(true);
  server->set_payload_max_length(0);
  return server;
}

Result<int> bindPort(httplib::Server& server, const std::string& host, std::optional<int> wanted, int usual) {
  if (wanted == 0) {
    if (const int port = server.bind_to_any_port(host); port > 0) return port;
  } else {
    const int first = wanted.value_or(usual);
    for (int port = first; port < first + (wanted ? 1 : kPortsTried); ++port) {
      if (server.bind_to_port(host, port)) return port;
      // A failed attempt marks the server as unusable, and stopping it clears that.
      server.stop();
    }
  }
  return fail("cannot listen on ", host, " port ", wanted.value_or(usual),
              ": it is in use, or not an address of this machine. Choose another with --port or --host.");
}

}  // namespace farfield::cli
