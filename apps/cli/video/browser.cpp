#include "cli/video/browser.h"

#include <array>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#ifndef _WIN32
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.
#endif

#include "gpu/native/headless.h"

namespace farfield::cli {

#ifdef _WIN32

std::string findBrowser() { return "none"; }
Browser::~Browser() = default;
Status Browser::start(const std::string&, const std::string&, const std::filesystem::path&) {
  return fail("Farfield cannot start a browser on Windows. Use --browser none.");
}
Status Browser::checkRunning() { return {}; }

#else

namespace {

std::vector<std::string> browserArguments(const std::string& program, const std::string& address,
                                          const std::filesystem::path& profile) {
  std::vector<std::string> words{program,
                                 "--headless=new",
                                 "--remote-debugging-pipe",
                                 "--user-data-dir=" + profile.string(),
                                 "--no-first-run",
                                 "--no-proxy-server",
                                 "--disable-background-networking",
                                 "--disable-component-update",
                                 "--disable-extensions",
                                 "--disable-background-timer-throttling",
                                 "--disable-gpu-watchdog",
                                 "--use-mock-keychain",
                                 "--password-store=basic",
                                 "--enable-unsafe-webgpu"};
#ifdef __linux__
  // Told to use a GPU that is not there, it would try for ever.
  words.emplace_back("--enable-features=Vulkan");
  if (const auto opened = gpu::openDevice(); opened && !opened->software) {
    words.insert(words.end(), {"--use-angle=vulkan", "--disable-vulkan-surface"});
  } else {
    words.insert(words.end(), {"--use-vulkan=swiftshader", "--use-angle=swiftshader"});
  }
#endif
  // It refuses to start as root otherwise.
  if (geteuid() == 0) words.emplace_back("--no-sandbox");
  words.push_back(address);
  return words;
}

}  // namespace

std::string findBrowser() {
  if (const char* named = std::getenv("FARFIELD_CHROMIUM"); named && *named != 0) return named;
  const char* path = std::getenv("PATH");
  for (const char* name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"}) {
    std::istringstream folders(path ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (std::string file = concat(folder, "/", name); access(file.c_str(), X_OK) == 0) return file;
    }
  }
  for (const char* name : {"Google Chrome", "Chromium", "Microsoft Edge"}) {
    if (std::string file = concat("/Applications/", name, ".app/Contents/MacOS/", name);
        access(file.c_str(), X_OK) == 0)
      return file;
  }
  return {};
}

Status Browser::start(const std::string& program, const std::string& address, const std::filesystem::path& profile) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::create_directory(profile, error)) fs::permissions(profile, fs::perms::owner_all, error);
  std::array<int, 2> ends{};
  if (error || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    return fail("cannot prepare ", profile.string(), " for the browser.");
  lifeline_ = ends[0];
  log_ = profile / "log";
  std::vector<std::string> arguments = browserArguments(program, address, profile);
  std::vector<char*> words(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addclose(&files, lifeline_);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  // The two that --remote-debugging-pipe reads and writes.
  for (const int descriptor : {3, 4}) posix_spawn_file_actions_adddup2(&files, ends[1], descriptor);
  pid_t child = 0;
  const int fault = posix_spawnp(&child, program.c_str(), &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (fault != 0) return fail("cannot run ", program, ": ", std::strerror(fault), ". Name a browser with --browser.");
  process_ = child;
  return {};
}

Status Browser::checkRunning() {
  if (process_ != 0 && waitpid(process_, nullptr, WNOHANG) == 0) return {};
  process_ = 0;
  std::ifstream log(log_);
  std::string last;
  for (std::string line; std::getline(log, line);) last = line.empty() ? last : line;
  return fail("the browser ended before the video did. Name another with --browser, or use --browser none.",
              last.empty() ? "" : "\nIt said: ", last);
}

Browser::~Browser() {
  if (lifeline_ >= 0) close(lifeline_);
  constexpr int kPauses = 250, kPauseMicroseconds = 20'000;
  for (int i = 0; i < kPauses && checkRunning(); ++i) usleep(kPauseMicroseconds);
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

#endif

}  // namespace farfield::cli
