#include "cli/builder/still.h"

#include <cerrno>
#include <cstring>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.
#endif

#include "builder/page/installation.h"
#include "builder/page/still_picture.h"
#include "builder/store/hashed_files.h"
#include "core/native/file.h"

namespace farfield::cli {
namespace {

struct StillArguments {
  std::string site, picture;
};

/// Runs this program again, and waits for it.
Status runAgain(std::vector<std::string> arguments) {
  const std::string program = builder::runningProgram().string();
  arguments.insert(arguments.begin(), program);
#ifdef _WIN32
  for (std::string& argument : arguments) argument = concat("\"", argument, "\"");
#endif
  std::vector<char*> words(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
#ifdef _WIN32
  const auto status = _spawnv(_P_WAIT, program.c_str(), words.data());
#else
  pid_t child = 0;
  if (const int error = posix_spawn(&child, program.c_str(), nullptr, nullptr, words.data(), environ))
    return fail("cannot run ", program, ": ", std::strerror(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFSIGNALED(status)) return fail("drawing it was cut short (", strsignal(WTERMSIG(status)), ").");
#endif
  return status == 0 ? Status() : fail("it could not be drawn.");
}

}  // namespace

Result<Bytes> drawStillApart(const std::filesystem::path& site) {
  std::error_code error;
  const auto folder = std::filesystem::absolute(site, error);
  // The site's next commit sweeps up such drafts.
  const auto draft = folder / "data" / builder::hashedName(0).concat(".still.part");
  FF_CHECK(runAgain({"still", folder.string(), "-o", draft.string()}));
  return readFile(draft);
}

void addStillCommand(Command program) {
  Command still = program.subcommand("still", "Draw the still picture that a site shows where there is no WebGPU",
                                     "farfield still site -o site/preview.webp");
  auto& arguments = still.arguments<StillArguments>();
  still.option("SITE", arguments.site, "The site's folder", Need::Required);
  still.option("-o,--output FILE", arguments.picture, "The WebP file to write", Need::Required);
  still.run([&arguments]() -> Status {
    FF_TRY(const Bytes webp, builder::drawStill(arguments.site));
    return writeFile(arguments.picture, webp);
  });
}

}  // namespace farfield::cli
