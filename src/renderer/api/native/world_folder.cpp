#include "farfield/world.h"
#include "renderer/api/world_state.h"
#include "stream/native/site_folder.h"

namespace farfield {

Result<std::shared_ptr<World>> World::openFolder(const std::string& folder) {
  FF_TRY(const auto opened, stream::SiteFolder::open(folder));
  return std::make_shared<World>(std::make_unique<State>(folderSource(folder), opened->manifest()));
}

}  // namespace farfield
