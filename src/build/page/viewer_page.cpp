#include "build/page/viewer_page.h"

#include "core/hash.h"
#include "core/native/file.h"
#include "core/native/webp.h"
#include "renderer/native/offscreen.h"

namespace farfield::build {
namespace {

struct Preview {
  std::string webp;

  void fields(auto&& field) { field("webp", webp); }
};

std::span<const uint8_t> bytesOf(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

Result<Preview> drawPreview(const std::filesystem::path& site, const world::Manifest& manifest) {
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  renderer::Offscreen offscreen(*native.device, folderSource(site.string()), manifest);
  // Anti-aliasing takes many frames, which on a processor would outlast the rest of a small build.
  offscreen.settings.picture.antiAliasing = !native.software;
  FF_TRY(const Image picture,
         offscreen.render(manifest.start.camera(), native.software ? uvec2(640, 360) : uvec2(960, 540)));
  FF_TRY(const Bytes webp, encodeWebp(picture, 70));
  return Preview{{webp.begin(), webp.end()}};
}

Status addPreview(SiteWriter& writer, const world::Manifest& manifest, const Progress& progress) {
  constexpr std::string_view kTask = "Drawing the start view";
  progress.step(kTask, 0);
  const auto preview = writer.cached<Preview>(hashBytes(world::encodeManifest(manifest)),
                                              [&] { return drawPreview(writer.folder(), manifest); });
  progress.step(kTask, 1);
  if (preview) return writer.addPage("preview.webp", bytesOf(preview->webp));
  progress.note(concat("The site has no still picture: ", preview.error().message));
  return {};
}

}  // namespace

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

Status addViewer(SiteWriter& writer, const world::Manifest& manifest, const Progress& progress,
                 const std::filesystem::path& viewerFolder) {
  std::error_code absent;
  const std::filesystem::directory_iterator files(viewerFolder, absent);
  if (absent) {
    progress.note(
        concat("The site has no viewer, because ", viewerFolder.string(), " is missing. ./dev build makes it."));
    return {};
  }
  for (const auto& file : files) {
    const std::string name = file.path().filename().string();
    FF_TRY(const Bytes content, readFile(file.path()));
    const std::string text(content.begin(), content.end());
    FF_CHECK(writer.addPage(name, bytesOf(name == "index.html" ? titledPage(text, manifest.title) : text)));
  }
  return addPreview(writer, manifest, progress);
}

}  // namespace farfield::build
