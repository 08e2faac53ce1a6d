#include "import/model/gltf/gltf_animation.h"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace farfield::import::gltf {
namespace {

constexpr size_t kMostMovingNodes = 64, kMostKeyNumbers = 20'000'000;
constexpr double kShortestPeriod = 0.01, kLongestPeriod = 1e6;

Result<size_t> nodeNamed(const File& file, const std::string& name) {
  constexpr size_t kMostListed = 30;
  const Json& nodes = member(file.root(), "nodes");
  std::string names;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const std::string own = nodes[i].value("name", "");
    if (own == name) return i;
    if (i < kMostListed && !own.empty()) names += concat(names.empty() ? "" : ", ", own);
  }
  return fail("it has no node '", name, "' to spin. ", names.empty() ? "Name one in a modelling tool" : "Use one of ",
              names, ".");
}

}  // namespace

glm::dmat4 matrixOf(dvec3 translation, glm::dvec4 rotation, dvec3 scale) {
  const glm::dquat turn = glm::normalize(glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 parentFromNode(const Json& node) {
  glm::dmat4 matrix = matrixOf(vectorOr(node, "translation", dvec3(0)),
                               vectorOr(node, "rotation", glm::dvec4(0, 0, 0, 1)), vectorOr(node, "scale", dvec3(1)));
  for (int i = 0; node.contains("matrix") && i < 16; ++i) matrix[i / 4][i % 4] = node["matrix"].at(size_t(i));
  return matrix;
}

// As appendix C of the glTF specification says.
glm::dvec4 Animation::Channel::at(double time, bool rotation) const {
  const bool cubic = interpolation == "CUBICSPLINE";
  const auto valueAt = [&](size_t key) { return values.at(cubic ? 3 * key + 1 : key); };
  const auto next = size_t(std::ranges::upper_bound(times.values, time) - times.values.begin());
  if (next == 0) return valueAt(0);
  if (next == times.values.size() || interpolation == "STEP") return valueAt(next - 1);
  const double span = times.values[next] - times.values[next - 1], t = (time - times.values[next - 1]) / span;
  const glm::dvec4 a = valueAt(next - 1), b = valueAt(next);
  if (cubic) {
    return glm::mix(a, b, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * values.at(3 * next - 1) - t * values.at(3 * next));
  }
  if (!rotation) return glm::mix(a, b, t);
  const glm::dquat turn = glm::slerp(glm::dquat::wxyz(a.w, a.x, a.y, a.z), glm::dquat::wxyz(b.w, b.x, b.y, b.z), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

Status Animation::add(File& file, const Json& animation, size_t& numbersLeft) {
  std::map<std::pair<size_t, std::string>, Channel> own;
  double seconds = 0;
  for (const Json& from : member(animation, "channels")) {
    const std::string path = member(from, "target").value("path", "");
    if (!from.at("target").contains("node") || (path != "translation" && path != "rotation" && path != "scale"))
      continue;
    const size_t node = from["target"]["node"];
    if (moves(node) && nodes_[node].channels.contains(path)) return {};
    const Json& sampler = animation.at("samplers").at(from.at("sampler").get<size_t>());
    Channel& channel = own[{node, path}];
    FF_TRY(channel.times, file.accessor(sampler.at("input")));
    FF_TRY(channel.values, file.accessor(sampler.at("output")));
    channel.interpolation = sampler.value("interpolation", "LINEAR");
    const std::vector<double>& times = channel.times.values;
    const size_t numbers = times.size() + channel.values.values.size();
    if (times.empty() || !std::ranges::is_sorted(times) || !(times.back() <= kLongestPeriod) || numbers > numbersLeft ||
        channel.values.count() < times.size() * (channel.interpolation == "CUBICSPLINE" ? 3 : 1)) {
      return fail("an animation is damaged or too long. Export it again, or without animations.");
    }
    numbersLeft -= numbers;
    seconds = std::max(seconds, times.back());
  }
  if (seconds < kShortestPeriod) return {};
  period_ = std::max(period_, seconds);
  for (auto& [target, channel] : own)
    (nodes_[target.first].channels[target.second] = std::move(channel)).seconds = seconds;
  return {};
}

Result<Animation> Animation::of(File& file, std::span<const Spin> spins, std::vector<std::string>& notes) {
  Animation all;
  size_t numbersLeft = kMostKeyNumbers;
  for (const Json& animation : member(file.root(), "animations")) FF_CHECK(all.add(file, animation, numbersLeft));
  if (all.nodes_.size() > kMostMovingNodes) {
    notes.push_back(concat("it stands still, since it animates more than ", kMostMovingNodes, " nodes"));
    all = {};
  } else if (!all.nodes_.empty() && file.root().contains("skins")) {
    notes.emplace_back("its skinned meshes stand still, and only whole nodes move");
  }
  for (const Spin& spin : spins) {
    if (std::abs(spin.seconds) < kShortestPeriod)
      return fail("a spin must take at least ", kShortestPeriod, " seconds.");
    FF_TRY(const size_t node, nodeNamed(file, spin.node));
    all.nodes_[node].spin = spin;
    all.period_ = std::max(all.period_, std::abs(spin.seconds));
  }
  if (all.nodes_.empty()) all.period_ = 1;
  return all;
}

size_t Animation::keys() const {
  constexpr double kKeysPerTurn = 4;
  double most = 1;
  for (const auto& [index, node] : nodes_) {
    if (node.spin) most = std::max(most, kKeysPerTurn * repeats(node.spin->seconds));
    for (const auto& [path, channel] : node.channels)
      most = std::max(most, double(channel.times.values.size()) * repeats(channel.seconds));
  }
  return size_t(std::min(most, 1e6));
}

glm::dmat4 Animation::parentFromNode(const File& file, size_t node, double phase) const {
  const Json& rest = file.item("nodes", node);
  const Node& own = nodes_.at(node);
  const auto part = [&](const char* path, glm::dvec4 value) {
    const auto found = own.channels.find(path);
    if (found == own.channels.end()) return value;
    const Channel& channel = found->second;
    return channel.at((phase < 1 ? glm::fract(phase * repeats(channel.seconds)) : 1) * channel.seconds,
                      found->first == "rotation");
  };
  const glm::dmat4 matrix = own.channels.empty()
                                ? gltf::parentFromNode(rest)
                                : matrixOf(part("translation", {vectorOr(rest, "translation", dvec3(0)), 0}),
                                           part("rotation", vectorOr(rest, "rotation", glm::dvec4(0, 0, 0, 1))),
                                           part("scale", {vectorOr(rest, "scale", dvec3(1)), 0}));
  if (!own.spin) return matrix;
  const double turns = std::copysign(phase * repeats(own.spin->seconds), own.spin->seconds);
  return glm::rotate(matrix, 2 * std::numbers::pi * turns,
                     dvec3(own.spin->axis == "x", own.spin->axis == "y", own.spin->axis == "z"));
}

}  // namespace farfield::import::gltf
