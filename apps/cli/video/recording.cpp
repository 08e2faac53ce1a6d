#include "cli/video/recording.h"

#include <csignal>
#include <fstream>
#include <iostream>
#include <random>

#include <nlohmann/json.hpp>

#include "builder/page/installation.h"
#include "cli/shell/terminal.h"
#include "cli/video/browser.h"
#include "cli/view/serve/http.h"
#include "import/raster/raster_names.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;
using httplib::Request;
using httplib::Response;

volatile std::sig_atomic_t interrupted = 0;

/// Removes a file or a folder, if it is still there.
struct Scratch {
  fs::path path;

  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

/// What the page has sent so far.
struct Reception {
  std::mutex mutex;
  std::fstream file;
  Progress progress = terminalProgress();
  std::chrono::steady_clock::time_point lastWord = std::chrono::steady_clock::now();
  std::optional<Status> outcome;
};

/// As the Job of studio/video/page.ts.
nlohmann::json jobOf(const VideoOptions& options) {
  nlohmann::json job{{"format", formatOfVideo(options.output)},
                     {"width", options.size.x},
                     {"height", options.size.y},
                     {"fps", options.fps},
                     {"track", options.track},
                     {"scenario", options.scenario},
                     {"names", !options.noNames},
                     {"settings", options.settings}};
  if (options.seconds) job["seconds"] = *options.seconds;
  return job;
}

void routeReports(httplib::Server& server, const std::string& base, Reception& reception) {
  const auto take = [&](const std::string& name, const std::function<void(const Request&)>& handle) {
    server.Post(base + name, [&reception, handle](const Request& request, Response&) {
      const std::scoped_lock lock(reception.mutex);
      reception.lastWord = std::chrono::steady_clock::now();
      if (!reception.outcome) handle(request);
    });
  };
  take("note", [&](const Request& request) { reception.progress.note(request.body); });
  take("progress", [&](const Request& request) {
    reception.progress.step("Recording", std::strtod(request.body.c_str(), nullptr));
  });
  take(R"(bytes/(\d{1,15}))", [&](const Request& request) {
    reception.file.seekp(std::stoll(request.matches[1]));
    if (!reception.file.write(request.body.data(), std::ssize(request.body)).flush())
      reception.outcome = fail("the video could not be written. Is the disk full?");
  });
  take("drawing", [](const Request&) {});
  take("done", [&](const Request&) { reception.outcome = Status(); });
  take("failed", [&](const Request& request) { reception.outcome = fail(request.body); });
}

Status awaitOutcome(Reception& reception, Browser* browser) {
  using namespace std::chrono_literals;
  constexpr auto kLongestSilence = 5min;
  for (const int signal : {SIGINT, SIGTERM}) (void)std::signal(signal, [](int) { interrupted = 1; });
  for (; interrupted == 0; std::this_thread::sleep_for(50ms)) {
    const std::scoped_lock lock(reception.mutex);
    if (reception.outcome) return *reception.outcome;
    if (!browser) continue;
    FF_CHECK(browser->checkRunning());
    if (std::chrono::steady_clock::now() > reception.lastWord + kLongestSilence)
      return fail("the browser has drawn nothing for minutes. Name another with --browser, or use --browser none.");
  }
  return fail("the recording was stopped, and nothing was written.");
}

Status recordAt(const std::string& address, const VideoOptions& options, const fs::path& profile,
                Reception& reception) {
  const std::string program = options.browser.empty() ? findBrowser() : options.browser;
  if (program.empty())
    return fail("no Chrome, Chromium or Edge was found. Name one with --browser, or use --browser none.");
  if (program != "none") {
    Browser browser;
    FF_CHECK(browser.start(program, address, profile));
    return awaitOutcome(reception, &browser);
  }
  std::cout << address << '\n' << std::flush;
  std::cerr << "Open this address in a browser with WebGPU, and keep it in view.\n";
  return awaitOutcome(reception, nullptr);
}

}  // namespace

std::string formatOfVideo(const std::string& file) {
  const std::string ending = import::extensionOf(file);
  return ending == "mp4" || ending == "webm" ? ending : "";
}

Status recordVideo(const VideoOptions& options) {
  constexpr size_t kLargestPiece = size_t(256) << 20;
  FF_CHECK(stream::SiteFolder::open(options.site));
  std::error_code error;
  const fs::path site = fs::canonical(options.site), page = fs::canonical(builder::installedData() / "studio", error);
  if (error) return fail("Studio's page is not in ", builder::installedData().string(), ". ./dev build makes it.");
  // Only the page that is given this address can read the site or write the file.
  std::random_device random;
  const std::string secret = concat(random(), random(), random(), random()), base = concat("/", secret, "/");
  const Scratch draft{concat(options.output, ".", random(), ".part")};
  const Scratch profile{fs::temp_directory_path() / concat("farfield-video-", random())};
  Reception reception;
  reception.file.open(draft.path, std::ios::out | std::ios::binary);
  if (!reception.file) return fail("cannot write ", options.output, ". Check that its folder may be written to.");

  FF_TRY(const auto server, createServer({}));
  server->set_payload_max_length(kLargestPiece);
  routeReports(*server, base, reception);
  server->Get(base + "job", [&](const Request&, Response& response) {
    response.set_content(jobOf(options).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "text/plain");
  });
  server->Get(base + "(site/)?(.+)", [&](const Request& request, Response& response) {
    sendStaticFile(request.matches[1].matched ? site : page, request.matches[2], request, response);
  });
  FF_TRY(const int port, bindPort(*server, "127.0.0.1", 0, 0));
  std::thread serving([&] { server->listen_after_bind(); });
  server->wait_until_ready();
  const Status recorded =
      recordAt(concat("http://127.0.0.1:", port, base, "video.html"), options, profile.path, reception);
  server->stop();
  serving.join();
  FF_CHECK(recorded);
  reception.file.close();
  fs::rename(draft.path, options.output, error);
  return error ? fail("cannot write ", options.output, ": ", error.message()) : Status();
}

}  // namespace farfield::cli
