#include "cli/commands.h"

#include "cli/query/queries.h"

namespace farfield::cli {

void addQueryCommands(Command program) {
  addInfo(program);
  addHeight(program);
  addRay(program);
  addExport(program);
}

}  // namespace farfield::cli
