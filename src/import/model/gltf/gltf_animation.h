#pragma once

#include "import/model/gltf/gltf_file.h"
#include "import/model/model_options.h"

namespace farfield::import::gltf {

glm::dmat4 matrixOf(dvec3 translation, glm::dvec4 rotation, dvec3 scale);
/// At rest.
glm::dmat4 parentFromNode(const Json& node);

/// How the nodes of a file move. All its animations play together, but for those that would move what an earlier one
/// does. Each is stretched a little, to repeat a whole number of times while the longest plays once.
class Animation {
 public:
  static Result<Animation> of(File& file, std::span<const Spin> spins, std::vector<std::string>& notes);

  /// In seconds.
  [[nodiscard]] double period() const { return period_; }
  /// About how many poses it passes through in a period.
  [[nodiscard]] size_t keys() const;
  [[nodiscard]] bool moves(size_t node) const { return nodes_.contains(node); }
  /// Of a node that moves, at a share of the period.
  [[nodiscard]] glm::dmat4 parentFromNode(const File& file, size_t node, double phase) const;

 private:
  struct Channel {
    Numbers times, values;
    std::string interpolation;
    /// Of its animation.
    double seconds = 0;

    [[nodiscard]] glm::dvec4 at(double time, bool rotation) const;
  };
  struct Node {
    /// By the part of the transform that each replaces.
    std::map<std::string, Channel> channels;
    std::optional<Spin> spin;
  };

  Status add(File& file, const Json& animation, size_t& numbersLeft);
  [[nodiscard]] double repeats(double seconds) const { return std::round(period_ / std::abs(seconds)); }

  std::map<size_t, Node> nodes_;
  double period_ = 0;
};

}  // namespace farfield::import::gltf
