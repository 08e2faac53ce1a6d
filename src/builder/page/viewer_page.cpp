#include "builder/page/viewer_page.h"

#include "core/native/file.h"

namespace farfield::builder {

std::string titledPage(std::string page, std::string_view title) {
  std::string escaped;
  for (const char c : title.empty() ? "Farfield" : title) {
    const bool markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += markup ? concat("&#", int(c), ";") : std::string(1, c);
  }
  constexpr std::string_view kMark = "{{title}}";
  for (size_t at = page.find(kMark); at != std::string::npos; at = page.find(kMark, at + escaped.size())) {
    page.replace(at, kMark.size(), escaped);
  }
  return page;
}

Result<bool> addViewer(SiteWriter& writer, const world::Manifest& manifest, const Progress& progress,
                       const std::filesystem::path& viewerFolder) {
  std::error_code absent;
  const std::filesystem::directory_iterator files(viewerFolder, absent);
  if (absent) {
    progress.note(
        concat("The site has no viewer, because ", viewerFolder.string(), " is missing. ./dev build makes it."));
    return false;
  }
  for (const auto& file : files) {
    const std::string name = file.path().filename().string();
    FF_TRY(const Bytes content, readFile(file.path()));
    const std::string text(content.begin(), content.end());
    const std::string page = name == "index.html" ? titledPage(text, manifest.title) : text;
    writer.addPage(name, Bytes(page.begin(), page.end()));
  }
  return true;
}

}  // namespace farfield::builder
