#include "cli/studio/project_folder.h"

#include <algorithm>

#include "builder/store/hashed_files.h"
#include "core/hash.h"
#include "core/native/file.h"
#include "import/letter_case.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecipeName = "world.toml";

/// `..` counts too.
bool hasHiddenPart(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) { return part.string().starts_with('.'); });
}

}  // namespace

std::string versionOf(const fs::path& file) {
  std::error_code absent;
  const auto size = fs::file_size(file, absent);
  if (absent || size == 0) return {};
  return concat(std::to_string(int64_t(fs::last_write_time(file, absent).time_since_epoch().count())), " ",
                std::to_string(size));
}

Result<std::unique_ptr<ProjectFolder>> ProjectFolder::open(const fs::path& given) {
  std::error_code error;
  const fs::path recipe = fs::is_directory(given, error) ? given / kRecipeName : given;
  if (!fs::is_regular_file(recipe, error) || import::lowerCase(recipe.extension().string()) != ".toml") {
    return fail(recipe.string(),
                " is not a world.toml. Write one with 'farfield init', or run 'farfield studio' alone.");
  }
  std::unique_ptr<ProjectFolder> project(new ProjectFolder);
  project->root_ = fs::canonical(fs::absolute(recipe, error).parent_path(), error);
  project->recipe_ = project->root_ / recipe.filename();
  FF_CHECK(project->fileNamed(std::string(kRecipeName)));
  return project;
}

std::string ProjectFolder::id() const {
  const std::u8string path = recipe_.u8string();
  return builder::hashedName(hashBytes(Bytes(path.begin(), path.end()))).stem().string();
}

bool ProjectFolder::holds(const fs::path& path) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return !error && std::ranges::mismatch(root_, real).in1 == root_.end();
}

Result<fs::path> ProjectFolder::fileNamed(const std::string& name) const {
  const fs::path written = name == kRecipeName ? recipe_.filename() : fs::path(std::u8string(name.begin(), name.end()));
  std::error_code error;
  const fs::path file = fs::weakly_canonical(root_ / written, error);
  const bool plain = !written.has_root_path() && !hasHiddenPart(written) && name.find('\0') == std::string::npos;
  if (error || !plain || !holds(file) || hasHiddenPart(file.lexically_relative(root_))) {
    return fail(written.string(), " is hidden, or lies outside the project's folder. Move it into the folder.");
  }
  return file;
}

std::vector<std::string> ProjectFolder::list() const {
  std::vector<std::string> names;
  std::error_code error, ignored;
  for (fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path inside = entry->path().lexically_relative(root_);
    const std::string name = inside.generic_string();
    if (hasHiddenPart(inside) || inside.filename() == "node_modules") {
      entry.disable_recursion_pending();
    } else if (entry->path() == recipe_) {
      names.emplace_back(kRecipeName);
    } else if (name != kRecipeName && entry->is_regular_file(ignored) && fileNamed(name)) {
      names.push_back(name);
    }
  }
  return names;
}

Result<std::optional<std::string>> ProjectFolder::write(const std::string& name, std::string_view content,
                                                        const std::string& expected) {
  const std::scoped_lock lock(writing_);
  FF_TRY(const fs::path file, fileNamed(name));
  if (versionOf(file) != expected) return std::optional<std::string>();
  std::error_code ignored;  // Writing reports it.
  const fs::file_status before = fs::status(file, ignored);
  fs::create_directories(file.parent_path(), ignored);
  FF_CHECK(writeFile(file, content));
  if (fs::exists(before)) {
    fs::permissions(file, before.permissions(), ignored);
  } else {
    created_.insert(file);
  }
  return std::optional(versionOf(file));
}

Status ProjectFolder::takeBack(const std::string& name) {
  const std::scoped_lock lock(writing_);
  FF_TRY(fs::path path, fileNamed(name));
  if (created_.erase(path) == 0) return fail(name, " stays, since this server did not add it.");
  std::error_code notEmpty;
  while (path != root_ && fs::remove(path, notEmpty)) path = path.parent_path();
  return {};
}

}  // namespace farfield::cli
