#include "build/page/viewer_page.h"

#include <algorithm>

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

/// Without the fine maps and atlases, which take a processor longer to unpack than a small picture takes to draw.
world::Manifest coarsened(world::Manifest manifest) {
  for (world::GroundLayer& layer : manifest.layers) layer.maps.resize(1);
  for (world::Species& species : manifest.species) {
    species.atlas.levels.resize(std::min<size_t>(species.atlas.levels.size(), 2));
  }
  return manifest;
}

Result<Preview> drawPreview(const std::filesystem::path& site, const world::Manifest& manifest) {
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  renderer::Offscreen offscreen(*native.device, folderSource(site.string()),
                                native.software ? coarsened(manifest) : manifest);
  if (native.software) {
    // The frames of anti-aliasing and fine shadows would outlast the rest of a rebuild.
    offscreen.settings.picture.antiAliasing = false;
    offscreen.settings.lighting.shadowMapSize = 256;
  }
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
