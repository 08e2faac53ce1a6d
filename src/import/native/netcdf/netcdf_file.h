#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/result.h"

namespace farfield::import {

struct NetcdfVariable {
  int id = 0, type = 0;
  std::string name;
  /// The last one varies fastest.
  std::vector<int> dimensions;
  std::vector<size_t> shape;
  /// The shape of the blocks that it is stored in; empty if it is not.
  std::vector<size_t> chunk;
  /// Names and values. Numbers are written out, several of them with commas between.
  std::vector<std::pair<std::string, std::string>> attributes;

  /// Empty if there is none.
  [[nodiscard]] std::string attribute(std::string_view key) const;
};

/// Wraps libnetcdf, which serves one thread at a time in the whole process.
class NetcdfFile {
 public:
  /// `name` comes from `rasterNames`. A file that keeps data in other files is refused.
  static Result<std::shared_ptr<NetcdfFile>> open(const std::string& name);
  NetcdfFile() = default;
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;
  ~NetcdfFile();

  [[nodiscard]] const std::vector<NetcdfVariable>& variables() const { return variables_; }

  /// `first` and `count` have an entry for each dimension.
  [[nodiscard]] Result<std::vector<double>> read(const NetcdfVariable& variable, std::span<const size_t> first,
                                                 std::span<const size_t> count) const;

 private:
  int id_ = -1;
  /// The whole file, if it is in an archive.
  std::shared_ptr<void> image_;
  std::vector<NetcdfVariable> variables_;
};

}  // namespace farfield::import
