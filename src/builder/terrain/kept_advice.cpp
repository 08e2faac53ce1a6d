#include "builder/terrain/kept_advice.h"

#include <algorithm>

namespace farfield::builder {

Progress KeptAdvice::recorder() {
  return {progress_.step, progress_.note, [this](std::string_view line, const std::vector<std::string>& keys) {
            const std::scoped_lock lock(mutex_);
            given_.lines.push_back({std::string(line), keys});
            progress_.advise(line, keys);
          }};
}

Status KeptAdvice::repeatEarlier(uint64_t key, SiteWriter& site) {
  const Lines earlier = site.recall<Lines>(key).value_or(Lines());
  for (const Line& line : earlier.lines) {
    if (std::ranges::count(given_.lines, line.text, &Line::text) == 0) recorder().advice(line.text, line.keys);
  }
  return given_.lines.empty() ? Status() : site.remember(key, given_);
}

}  // namespace farfield::builder
