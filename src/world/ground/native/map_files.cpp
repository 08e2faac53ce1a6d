#include "world/ground/native/map_files.h"

#include "core/native/webp.h"
#include "world/ground/relief_file.h"

namespace farfield::world {
namespace {

constexpr float kColorQuality = 80, kFinishQuality = 55;

Result<Image> readMapImage(const FileRef& file, ivec2 size, const ReadFile& read) {
  FF_TRY(const Bytes bytes, read(file));
  FF_TRY(Image image, decodeWebp(bytes));
  if (image.size != size) return fail(file.name(), " is not of the size that the site states");
  return image;
}

}  // namespace

Result<GroundMapFiles> writeGroundMaps(const GroundMaps& maps, const AddFile& add) {
  GroundMapFiles files{.size = maps.color.size.x};
  FF_TRY(const Bytes color, encodeWebp(maps.color, kColorQuality));
  FF_TRY(const Bytes finish, encodeWebp(maps.finish, kFinishQuality));
  FF_TRY(files.color, add(color));
  FF_TRY(files.finish, add(finish));
  FF_TRY(files.relief, add(ReliefFile::encode(maps.relief)));
  return files;
}

Result<GroundMaps> readGroundMaps(const GroundMapFiles& files, const ReadFile& read) {
  GroundMaps maps;
  FF_TRY(maps.color, readMapImage(files.color, ivec2(files.size), read));
  FF_TRY(maps.finish, readMapImage(files.finish, finishSize(files.size), read));
  FF_TRY(const Bytes bytes, read(files.relief));
  FF_TRY(const auto relief, ReliefFile::open(bytes, files.size));
  maps.relief.size = maps.color.size;
  for (int i = 0; i < relief.strips(); ++i) {
    FF_TRY(const auto strip, relief.decodeStrip(i));
    maps.relief.pixels.insert(maps.relief.pixels.end(), strip.pixels.begin(), strip.pixels.end());
  }
  return maps;
}

}  // namespace farfield::world
