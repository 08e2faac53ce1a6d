#pragma once

#include <filesystem>

// With the default of 5, a burst of connections overflows the queue, and each one that does waits a second.
#define CPPHTTPLIB_LISTEN_BACKLOG SOMAXCONN
// How often an idle connection wakes to see whether the server has stopped.
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 500'000
#include <httplib.h>

#include "cli/view/serve/server.h"

/// What the servers of `serve` and `studio` share.
namespace farfield::cli {

/// Of a Host or an Origin header.
bool namesThisMachine(const std::string& address);

/// `site` is canonical. A hidden file, or one outside it, is answered as a missing one is.
void sendStaticFile(const std::filesystem::path& site, const std::string& urlPath, const httplib::Request& request,
                    httplib::Response& response);

/// It has no routes, and takes no request with a body.
Result<std::unique_ptr<httplib::Server>> createServer(const ServeOptions& options);

/// Without `wanted`, the first free port from `usual`. Zero takes any.
Result<int> bindPort(httplib::Server& server, const std::string& host, std::optional<int> wanted, int usual);

}  // namespace farfield::cli
