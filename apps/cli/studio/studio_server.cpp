#include "cli/studio/studio_server.h"

#include <iostream>

#include "builder/page/installation.h"
#include "cli/studio/project_sites.h"
#include "cli/view/serve/http.h"
#include "import/material/poly_haven.h"

namespace farfield::cli {
namespace {

using httplib::Request;
using httplib::Response;

constexpr int kUsualStudioPort = 8090;
constexpr size_t kLargestUpload = size_t(2) << 30;

void sendText(Response& response, int status, const std::string& text) {
  response.status = status;
  response.set_content(text, "text/plain; charset=utf-8");
}

void sendJson(Response& response, const nlohmann::json& value) {
  response.set_content(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "application/json");
}

/// A browser names the page behind each request that could change something, and no page can forge that.
bool isFromOwnPage(const Request& request) {
  const std::string origin = request.get_header_value("Origin"), site = request.get_header_value("Sec-Fetch-Site");
  const bool reads = request.method == "GET" || request.method == "HEAD";
  if (!site.empty() && site != "same-origin" && site != "none") return false;
  return origin == "http://" + request.get_header_value("Host") || (reads && origin.empty());
}

/// Runs before a request's body is read. `ownPath` is where the project is served.
httplib::Server::HandlerResponse screenRequest(const std::string& ownPath, const Request& request, Response& response) {
  const bool ofProject = request.path.starts_with("/projects/");
  response.set_header("X-Content-Type-Options", "nosniff");
  // A page among a project's files must never run as Studio's own.
  response.set_header("Content-Security-Policy", ofProject ? "sandbox" : "frame-ancestors 'none'");
  if (!namesThisMachine(request.get_header_value("Host"))) {
    sendText(response, httplib::Forbidden_403, "This server answers only to localhost.\n");
  } else if ((ofProject || request.method != "GET") && !isFromOwnPage(request)) {
    sendText(response, httplib::Forbidden_403, "This server answers only to its own page.\n");
  } else if (ofProject && !request.path.starts_with(ownPath)) {
    sendText(response, httplib::Gone_410,
             "The server at this address now has another project. Start it on this one again.\n");
  } else {
    return httplib::Server::HandlerResponse::Unhandled;
  }
  return httplib::Server::HandlerResponse::Handled;
}

/// Sends the error of a handler that fails.
httplib::Server::Handler answering(std::function<Status(const std::string& name, const Request&, Response&)> handle) {
  return [handle = std::move(handle)](const Request& request, Response& response) {
    const Status done = handle(request.matches[1], request, response);
    if (!done) sendText(response, httplib::BadRequest_400, done.error().message);
  };
}

void routeFiles(httplib::Server& server, const std::string& base, ProjectFolder& project) {
  server.Get(base + "files", [&](const Request&, Response& response) { sendJson(response, project.list()); });
  server.Get(base + "versions/(.+)", answering([&](const auto& name, const Request&, Response& response) -> Status {
               FF_TRY(const auto file, project.fileNamed(name));
               sendText(response, httplib::OK_200, versionOf(file));
               return {};
             }));
  server.Get(base + "files/(.+)", answering([&](const auto& name, const Request&, Response& response) -> Status {
               FF_TRY(const auto file, project.fileNamed(name));
               const std::string version = versionOf(file);
               response.set_header("File-Version", version);
               if (!version.empty()) response.set_file_content(file.string(), "application/octet-stream");
               return {};
             }));
  server.Put(base + "files/(.+)",
             answering([&](const auto& name, const Request& request, Response& response) -> Status {
               FF_TRY(const auto version, project.write(name, request.body, request.get_header_value("File-Version")));
               sendText(response, version ? httplib::OK_200 : httplib::PreconditionFailed_412, version.value_or(""));
               return {};
             }));
  server.Delete(base + "files/(.+)",
                answering([&](const auto& name, const Request&, Response&) { return project.takeBack(name); }));
}

void routeSites(httplib::Server& server, const std::string& base, ProjectSites& sites) {
  server.Get(base + "progress", [&](const Request&, Response& response) { sendJson(response, sites.progress()); });
  server.Post(base + "sites/(bare|published)",
              answering([&](const auto& name, const Request& request, Response& response) -> Status {
                FF_TRY(const nlohmann::json built, sites.build(request.body, name == "published"));
                sendJson(response, built);
                return {};
              }));
  server.Get(base + "sites/(bare|published)(/.+)", [&](const Request& request, Response& response) {
    sendStaticFile(sites.folderOf(request.matches[1] == "published"), request.matches[2], request, response);
  });
}

}  // namespace

Status serveStudio(const StudioOptions& options) {
  std::unique_ptr<ProjectFolder> project;
  if (!options.recipe.empty()) {
    FF_TRY(project, ProjectFolder::open(options.recipe));
  }
  std::error_code absent;
  const auto page = std::filesystem::canonical(builder::installedData() / "studio", absent);
  if (absent) return fail("Studio's page is not in ", builder::installedData().string(), ". ./dev build makes it.");
  FF_TRY(const auto server, createServer({}));

  nlohmann::json configuration{{"polyHaven", import::PolyHaven::fromEnvironment().api}};
  const std::string base = concat("/projects/", project ? project->id() : "none", "/");
  std::optional<ProjectSites> sites;
  if (project) {
    configuration["project"] = {{"id", project->id()}, {"folder", project->root().string()}};
    server->set_payload_max_length(kLargestUpload);
    routeFiles(*server, base, *project);
    routeSites(*server, base, sites.emplace(*project, options.trusted));
  }
  server->set_pre_routing_handler(
      [&](const Request& request, Response& response) { return screenRequest(base, request, response); });
  server->Get("/studio.json", [&](const Request&, Response& response) { sendJson(response, configuration); });
  server->Get(
      ".*", [&](const Request& request, Response& response) { sendStaticFile(page, request.path, request, response); });

  FF_TRY(const int port, bindPort(*server, "127.0.0.1", options.port, kUsualStudioPort));
  std::cout << "http://localhost:" << port << "/\n" << std::flush;
  std::cerr << "Studio keeps " << (project ? "the project in " + project->root().string() : "projects in the browser")
            << ". Press Ctrl+C to stop.\n";
  if (!server->listen_after_bind()) return fail("the server stopped accepting connections");
  return {};
}

}  // namespace farfield::cli
