#include "cli/view/serve/server.h"

#include <iostream>

#include "cli/view/serve/http.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kFirstPort = 8080;

void respond(const fs::path& site, bool loopbackOnly, const httplib::Request& request, httplib::Response& response) {
  // Another site's page could otherwise read this one, by pointing a name of its own at loopback.
  if (loopbackOnly && !namesThisMachine(request.get_header_value("Host"))) {
    response.status = httplib::Forbidden_403;
    return response.set_content("This server answers only to localhost. Start it with --host.\n", "text/plain");
  }
  // A development server on another port may show the world.
  const std::string origin = request.get_header_value("Origin");
  if (namesThisMachine(origin)) response.set_header("Access-Control-Allow-Origin", origin);
  response.set_header("Vary", "Origin, Accept-Encoding");
  sendStaticFile(site, request.path, request, response);
}

void announce(const ServeOptions& options, int port) {
  const bool secure = options.https || !options.certificate.empty();
  const bool everywhere = options.host == "0.0.0.0" || options.host == "::";
  std::string host = options.host.empty() || everywhere ? "localhost" : options.host;
  if (host.find(':') != std::string::npos) host = concat("[", host, "]");
  std::cout << (secure ? "https://" : "http://") << host << ':' << port << "/\n" << std::flush;
  std::cerr << "Serving " << options.site << ". Press Ctrl+C to stop.\n";
  if (everywhere) std::cerr << "On another device, put this machine's address in place of localhost.\n";
  if (!secure && (everywhere || !namesThisMachine(host))) std::cerr << "Other devices get WebGPU only with --https.\n";
}

}  // namespace

Status serve(const ServeOptions& options) {
  FF_CHECK(stream::SiteFolder::open(options.site));
  FF_TRY(const auto server, createServer(options));
  const fs::path site = fs::canonical(options.site);
  server->Get(".*", [&](const httplib::Request& request, httplib::Response& response) {
    respond(site, options.host.empty(), request, response);
  });
  FF_TRY(const int port,
         bindPort(*server, options.host.empty() ? "127.0.0.1" : options.host, options.port, kFirstPort));
  announce(options, port);
  if (!server->listen_after_bind()) return fail("the server stopped accepting connections");
  return {};
}

}  // namespace farfield::cli
