#pragma once

#include <functional>

#include "farfield/source.h"
#include "world/ground/maps.h"

namespace farfield::world {

using AddFile = std::function<Result<FileRef>(std::span<const uint8_t>)>;
using ReadFile = std::function<Result<Bytes>(const FileRef&)>;

/// Colour and finish become lossy WebP, and the relief a ReliefFile.
Result<GroundMapFiles> writeGroundMaps(const GroundMaps& maps, const AddFile& add);
Result<GroundMaps> readGroundMaps(const GroundMapFiles& files, const ReadFile& read);

}  // namespace farfield::world
