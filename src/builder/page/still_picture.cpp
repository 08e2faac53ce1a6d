#include "builder/page/still_picture.h"

namespace farfield::builder {
namespace {

constexpr const char* kStillName = "preview.webp";

struct Still {
  Bytes webp;

  void fields(auto&& field) { field("picture", webp); }
};

}  // namespace

Status commitWithStill(SiteWriter& writer, const world::Manifest& manifest, uint64_t key, const StillArtist& draw,
                       const Progress& progress) {
  if (!draw) return writer.commit(manifest);
  if (const auto earlier = writer.recall<Still>(key); earlier && !earlier->webp.empty()) {
    writer.addPage(kStillName, earlier->webp);
    return writer.commit(manifest);
  }
  FF_CHECK(writer.commit(manifest));
  const auto add = [&]() -> Status {
    FF_TRY(const Bytes webp, draw(writer.folder()));
    FF_CHECK(writer.remember(key, Still{webp}));
    writer.addPage(kStillName, webp);
    return writer.commit(manifest);
  };
  constexpr std::string_view kTask = "Drawing the start view";
  progress.step(kTask, 0);
  const Status added = add();
  progress.step(kTask, 1);
  if (!added) progress.note(concat("The site is whole, but has no still picture: ", added.error().message));
  return {};
}

}  // namespace farfield::builder
