#pragma once

#include "stream/native/site_folder.h"

namespace farfield::cli {

struct TreeTable {
  std::string csv;
  size_t trees = 0;
};

Result<TreeTable> tableOfTrees(stream::SiteFolder& site, const Region& region);

}  // namespace farfield::cli
