#pragma once

#include <set>

#include "support/memory_site.h"

namespace farfield::test {

/// A site whose answers can be held back, and whose files can fail.
class SlowSource final : public Source {
 public:
  struct Fetch {
    uint32_t id;
    std::string name;
    Done done;
  };

  explicit SlowSource(const TerrainSketch& sketch = {}) : memory(sketch) {}

  void fetch(uint32_t id, const std::string& name, Done done) override {
    fetched.push_back(name);
    waiting.push_back({id, name, std::move(done)});
    if (!holding) answerAll();
  }

  void cancel(uint32_t id) override { cancelled.insert(id); }

  void damaged(const std::string& name) override { reported.push_back(name); }

  void answer(size_t index) {
    const Fetch next = std::move(waiting[index]);
    waiting.erase(waiting.begin() + std::ptrdiff_t(index));
    if (failuresLeft[next.name]-- > 0) return next.done(fail("the network is down"));
    memory.fetch(next.id, next.name, next.done);
  }

  void answerAll() {
    while (!waiting.empty()) answer(0);
  }

  MemorySite memory;
  bool holding = false;
  std::map<std::string, int> failuresLeft;
  /// Cancelled fetches stay here, and are answered like the rest.
  std::vector<Fetch> waiting;
  std::vector<std::string> fetched, reported;
  std::set<uint32_t> cancelled;
};

}  // namespace farfield::test
