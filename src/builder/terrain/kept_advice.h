#pragma once

#include <mutex>

#include "builder/site_writer.h"

namespace farfield::builder {

/// Some assumptions are made only while a source is read. A build that reuses the result states them again.
class KeptAdvice {
 public:
  explicit KeptAdvice(Progress progress) : progress_(std::move(progress)) {}

  /// Passes everything on. It must not outlive this.
  Progress recorder();
  /// Gives what an earlier build was advised under `key` and this one was not, and remembers both.
  Status repeatEarlier(uint64_t key, SiteWriter& site);

 private:
  struct Line {
    std::string text;
    std::vector<std::string> keys;

    void fields(auto&& field) {
      field("text", text);
      field("keys", keys);
    }
  };
  struct Lines {
    std::vector<Line> lines;

    void fields(auto&& field) { field("lines", lines); }
  };

  Progress progress_;
  std::mutex mutex_;
  Lines given_;
};

}  // namespace farfield::builder
