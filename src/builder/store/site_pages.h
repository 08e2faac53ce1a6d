#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "core/progress.h"
#include "core/result.h"
#include "farfield/source.h"

namespace farfield::builder {

/// The files of a site that have fixed names: the viewer and the still picture. The site lists those that Farfield
/// wrote, so that wherever it is copied, a later build replaces these and keeps what the user wrote or changed.
class SitePages {
 public:
  SitePages(std::filesystem::path folder, Progress progress)
      : folder_(std::move(folder)), progress_(std::move(progress)) {}

  /// The name may hold folders.
  void add(const std::string& name, std::span<const uint8_t> content);

  /// Writes the pages that are to change as drafts, so that publishing them takes no more room on the disk.
  Status stage();
  /// Puts the drafts in place, and removes Farfield's earlier pages that have not been added again.
  Status publish();

 private:
  struct Receipt {
    std::string name;
    uint64_t hash = 0;

    void fields(auto&& field) {
      field("name", name);
      field("hash", hash);
    }
  };
  struct Receipts {
    std::vector<Receipt> pages;

    void fields(auto&& field) { field("pages", pages); }
  };

  /// Of the pages that are still as Farfield wrote them.
  [[nodiscard]] std::vector<Receipt> readReceipts() const;
  [[nodiscard]] Status writeReceipts(std::span<const Receipt> earlier) const;
  [[nodiscard]] std::filesystem::path draftOf(const std::string& name) const;

  std::filesystem::path folder_;
  Progress progress_;
  std::map<std::string, Bytes> pages_;
  std::vector<Receipt> earlier_;
  std::vector<std::string> staged_;
};

}  // namespace farfield::builder
