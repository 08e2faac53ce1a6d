#include "impostor/export/export.h"
#include "labs/impostor/subject.h"
#include "labs/lab.h"

namespace farfield::labs {
namespace {

void answerWithExport(bridge::Ticket ticket, const impostor::Export& exported) {
  Bytes pixels;
  const auto images = bridge::Json::array(exported.images, [&](const impostor::ExportImage& each) {
    const auto* first = reinterpret_cast<const uint8_t*>(each.image.pixels.data());
    pixels.insert(pixels.end(), first, first + each.image.pixels.size() * sizeof(Rgba));
    return bridge::Json::object({{"name", each.name}, {"width", each.image.size.x}, {"height", each.image.size.y}});
  });
  bridge::answer(ticket, bridge::Json::object({{"description", exported.description}, {"images", images}}), pixels);
}

}  // namespace

/// Zero frames or rows stand for the layout's usual number. The answer's bytes are the images' pixels, in order.
FF_EXPORT bridge::Reply impostorBake(bridge::Ticket ticket, const char* layoutName, int frames, int rows,
                                     int tilePixels, int samples, const char* conventionName, bool viewNormals,
                                     bool mips) {
  const auto start = [&]() -> Status {
    FF_TRY(const world::AtlasLayout layout, world::atlasLayoutNamed(layoutName));
    const world::AtlasGrid usual = world::AtlasGrid::of(layout);
    const world::AtlasGrid grid{layout, frames == 0 ? usual.frames : frames, rows == 0 ? usual.rows : rows};
    FF_TRY(const impostor::Convention convention, impostor::conventionNamed(conventionName));
    FF_TRY(const impostor::BakeOptions options,
           impostor::bakeOptionsFor(convention, subject().model, {grid, tilePixels, samples}));
    impostor::bake(device(), subject().model, *subject().onGpu, options, [=](Result<impostor::Baked> baked) {
      if (const Status status = device().status(); !status) return bridge::answer(ticket, status.error());
      if (!baked) return bridge::answer(ticket, baked.error());
      subject().baked = *std::move(baked);
      ++subject().bakes;
      answerWithExport(ticket, impostor::exportAtlas(*subject().baked, {convention, viewNormals, mips}));
    });
    return device().status();
  };
  return bridge::reply(start());
}

}  // namespace farfield::labs
