#include <algorithm>
#include <cstring>
#include <mutex>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

#include "import/raster/picture.h"

namespace farfield::import {
namespace {

struct ExrFile {
  Imf::StdISStream memory;
  std::unique_ptr<Imf::InputFile> input;
  std::mutex mutex;
};

Error damagedExr(const std::exception& cause) { return fail("the EXR file is damaged (", cause.what(), ")."); }

Grid gridOfChannel(const std::shared_ptr<ExrFile>& file, const std::string& channel) {
  const Imath::Box2i box = file->input->header().dataWindow();
  const ivec2 size(box.size().x + 1, box.size().y + 1);
  return {size, [=](const Window& window) -> Result<Samples> {
            Samples rows({size.x, window.size().y});
            const Imath::Box2i part({box.min.x, box.min.y + window.first.y}, {box.max.x, box.min.y + window.end.y - 1});
            try {
              const std::scoped_lock lock(file->mutex);
              Imf::FrameBuffer frame;
              frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, rows.pixels.data(), part));
              file->input->setFrameBuffer(frame);
              file->input->readPixels(part.min.y, part.max.y);
            } catch (const std::exception& cause) {
              return damagedExr(cause);
            }
            Samples samples(window.size());
            copyOverlap(rows, {0, window.first.y}, samples, window.first);
            return samples;
          }};
}

Result<Picture> openExr(const std::function<void(ExrFile&)>& open) {
  const auto file = std::make_shared<ExrFile>();
  try {
    Imf::Header::setMaxImageSize(1 << 18, 1 << 18);
    open(*file);
  } catch (const std::exception& cause) {
    return damagedExr(cause);
  }
  const Imf::ChannelList& channels = file->input->header().channels();
  if (channels.begin() == channels.end()) return fail("the EXR file has no channel.");
  // Renderers put a layer's name before the channel's.
  const auto named = [&](const std::string& name) {
    if (channels.findChannel(name)) return gridOfChannel(file, name);
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      if (std::string_view(channel.name()).ends_with("." + name)) return gridOfChannel(file, channel.name());
    }
    return Grid();
  };
  Picture picture{{named("R"), named("G"), named("B")}, named("A")};
  if (std::ranges::all_of(picture.colors, &Grid::operator bool)) return picture;
  for (const char* name : {"Y", "R", "Z", "V"}) {
    if (const Grid grey = named(name)) return Picture{{grey}, picture.alpha};
  }
  return Picture{{gridOfChannel(file, channels.begin().name())}};
}

}  // namespace

Result<Picture> exrPicture(const std::filesystem::path& path) {
  return openExr([&](ExrFile& file) { file.input = std::make_unique<Imf::InputFile>(path.string().c_str()); });
}

Result<Picture> exrPicture(std::span<const uint8_t> bytes) {
  return openExr([&](ExrFile& file) {
    file.memory.str({bytes.begin(), bytes.end()});
    file.input = std::make_unique<Imf::InputFile>(file.memory);
  });
}

}  // namespace farfield::import
