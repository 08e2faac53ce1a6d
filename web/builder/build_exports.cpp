// What studio/builder/worker.ts calls. The project is the working folder.
#include <emscripten.h>

#include "builder/build.h"
#include "builder/sources/identify.h"
#include "import/web/host.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {
namespace {

using import::HostValue;

Progress progressToHost() {
  const auto advise = [](std::string_view line, const std::vector<std::string>& keys) {
    (void)import::askHost("note", {{"text", line}, {"keys", keys}});
  };
  return {
      [](std::string_view task, double done) { (void)import::askHost("progress", {{"step", task}, {"share", done}}); },
      [advise](std::string_view line) { advise(line, {}); }, advise};
}

/// `request` has the folders, and the options of the job.
Result<HostValue> buildProject(const HostValue& request) {
  setenv("FARFIELD_CACHE", request.at("cache").get<std::string>().c_str(), 1);
  setenv("FARFIELD_POLYHAVEN_API", request.value("polyHaven", "").c_str(), 1);
  const Progress progress = progressToHost();
  FF_TRY(Recipe recipe, readRecipe("world.toml", import::Reach::OwnFolder, progress));
  recipe.viewer = request.at("pages");
  if (!request.at("withEdits")) std::swap(recipe.edits, recipe.liveEdits);
  if (!request.at("hasStill")) recipe.stillArtist = nullptr;
  FF_CHECK(buildSite(std::move(recipe), request.at("site").get<std::string>(), progress));
  return HostValue();
}

/// As the Source of studio/builder/types.ts.
HostValue describe(const FoundSource& source) {
  constexpr std::array kKinds{"recipe",     "edits",     "elevation", "model",      "material",  "mask",
                              "orthophoto", "tree list", "sky",       "land cover", "map",       "track",
                              "roads",      "rivers",    "areas",     "lakes",      "buildings", "labels"};
  HostValue value{{"path", source.path}, {"kinds", HostValue::array()}, {"files", source.files}};
  for (const SourceKind kind : source.kinds) value["kinds"].push_back(kKinds[size_t(kind)]);
  if (!source.problem.empty()) value["problem"] = source.problem;
  return value;
}

/// The data files of the site whose manifest is in the working folder.
Result<HostValue> filesOfSite() {
  // They are held in memory twice while the site is built.
  constexpr uint64_t kMostBytes = 800'000'000;
  FF_TRY(const auto site, stream::SiteFolder::open("."));
  HostValue names = HostValue::array();
  uint64_t bytes = 0;
  for (const world::FileRef& file : world::filesOf(site->manifest())) {
    names.push_back(file.name());
    bytes += file.bytes;
  }
  if (bytes <= kMostBytes) return names;
  return fail("this site has ", bytes / 1'000'000, " MB, and the browser has room for ", kMostBytes / 1'000'000,
              ". Name it as `site` in a world.toml, and open that with the command 'farfield studio'.");
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE const char* listSite(const char* /*request*/) {
  return import::replyWith(filesOfSite());
}

extern "C" EMSCRIPTEN_KEEPALIVE const char* build(const char* request) {
  return import::replyWith(buildProject(HostValue::parse(request)));
}

extern "C" EMSCRIPTEN_KEEPALIVE const char* identify(const char* /*request*/) {
  HostValue sources = HostValue::array();
  for (const FoundSource& source : identifySources(".")) sources.push_back(describe(source));
  return import::replyWith(sources);
}

}  // namespace farfield::builder
