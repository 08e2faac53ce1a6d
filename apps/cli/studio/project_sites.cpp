#include "cli/studio/project_sites.h"

#include <random>

#include "builder/build.h"
#include "cli/builder/still.h"
#include "core/native/file.h"
#include "import/material/poly_haven.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;

/// Of a recipe, or of any part of one.
template <class T>
void gatherPaths(T& value, std::vector<fs::path>& paths) {
  if constexpr (std::same_as<T, fs::path>) {
    if (!value.empty()) paths.push_back(value);
  } else if constexpr (world::record::Struct<T>) {
    value.fields([&](const char* /*name*/, auto& field) { gatherPaths(field, paths); });
    if constexpr (requires { value.others; }) gatherPaths(value.others, paths);
  } else if constexpr (world::record::Optional<T>) {
    if (value) gatherPaths(*value, paths);
  } else if constexpr (requires { value.emplace_back(); }) {
    for (auto& item : value) gatherPaths(item, paths);
  }
}

/// Reading a recipe checks only how its paths are spelt.
Status checkLinks(builder::Recipe recipe, const ProjectFolder& project) {
  std::vector<fs::path> paths;
  gatherPaths(recipe, paths);
  for (size_t i = 0; i < paths.size(); ++i) {
    if (!project.holds(paths[i])) {
      return fail(paths[i].string(),
                  " is a link that leads out of the project. Copy the file into it, or use --trust.");
    }
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator entry(paths[i], error), end; !error && entry != end; entry.increment(error)) {
      if (entry->is_symlink(ignored) && std::ranges::count(paths, fs::weakly_canonical(entry->path(), ignored)) == 0) {
        paths.push_back(project.holds(entry->path()) ? fs::weakly_canonical(entry->path(), ignored) : entry->path());
      }
    }
  }
  return {};
}

std::string withReplaced(std::string text, const std::string& part, const std::string& replacement) {
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size())) {
    text.replace(at, part.size(), replacement);
  }
  return text;
}

std::vector<std::string> filesOfSite(const fs::path& site) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(site, error)) {
    const bool shown = entry.is_regular_file(error) && !entry.path().filename().string().starts_with('.');
    if (shown) names.push_back(entry.path().lexically_relative(site).generic_string());
  }
  return names;
}

}  // namespace

ProjectSites::ProjectSites(const ProjectFolder& project, bool trusted) : project_(project), trusted_(trusted) {}

fs::path ProjectSites::folderOf(bool published) const {
  std::error_code ignored;  // Building reports it.
  const fs::path cache = fs::absolute(import::PolyHaven::fromEnvironment().cache, ignored);
  return fs::weakly_canonical(cache / "studio" / project_.id() / (published ? "published" : "bare"), ignored);
}

Result<builder::Recipe> ProjectSites::recipeFrom(const std::string& text, const Progress& progress) const {
  const auto reach = trusted_ ? import::Reach::Anywhere : import::Reach::OwnFolder;
  if (const auto stored = readFile(project_.recipe()); stored && *stored == Bytes(text.begin(), text.end())) {
    return builder::readRecipe(project_.recipe(), reach, progress);
  }
  // Its paths count from its own folder, so a draft must lie beside the recipe.
  const fs::path draft = project_.root() / concat(".studio-", std::to_string(std::random_device()()), ".toml");
  FF_CHECK(writeFile(draft, text));
  auto recipe = builder::readRecipe(draft, reach, progress);
  std::error_code ignored;
  fs::remove(draft, ignored);
  if (!recipe) return Error{withReplaced(recipe.error().message, draft.string(), project_.recipe().string())};
  return recipe;
}

Result<nlohmann::json> ProjectSites::build(const std::string& text, bool published) {
  const std::scoped_lock turn(building_);
  const auto fromProject = [&](std::string_view line) {
    return withReplaced(std::string(line), (project_.root() / "").string(), "");
  };
  nlohmann::json notes = nlohmann::json::array();
  const auto step = [&](std::string_view task, double done) {
    const std::scoped_lock lock(reporting_);
    step_ = task;
    share_ = done;
  };
  const auto advise = [&](std::string_view line, const std::vector<std::string>& keys) {
    const std::scoped_lock lock(reporting_);
    notes.push_back({{"text", fromProject(line)}, {"keys", keys}});
  };
  const Progress progress{step, [&](std::string_view line) { advise(line, {}); }, advise};

  const Status built = [&]() -> Status {
    FF_TRY(builder::Recipe recipe, recipeFrom(text, progress));
    if (!trusted_) FF_CHECK(checkLinks(recipe, project_));
    if (!published) std::swap(recipe.edits, recipe.liveEdits);
    recipe.viewer = published;
    recipe.stillArtist = drawStillApart;
    FF_CHECK(builder::buildSite(std::move(recipe), folderOf(published), progress));
    return {};
  }();
  step("", 0);
  if (!built) return Error{fromProject(built.error().message)};
  return nlohmann::json{{"paths", filesOfSite(folderOf(published))}, {"notes", notes}};
}

nlohmann::json ProjectSites::progress() {
  const std::scoped_lock lock(reporting_);
  return {{"step", step_}, {"share", share_}};
}

}  // namespace farfield::cli
