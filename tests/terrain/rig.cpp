#include "terrain/rig.h"

#include "terrain/stack/grid.h"

namespace farfield::test {
namespace {

std::shared_ptr<SlowSource> sourceOf(const TerrainSketch& sketch, float detail) {
  auto source = std::make_shared<SlowSource>(sketch);
  source->memory.manifest.terrain.detail.strength = detail;
  return source;
}

}  // namespace

double hills(dvec2 p) {
  return 1500 + 300 * std::sin(p.x / 700 + 1) * std::cos(p.y / 560) + 45 * std::sin(p.x / 130 - p.y / 170) +
         5 * std::sin(p.x / 31 + 2) * std::sin(p.y / 23);
}

TerrainSketch hillCountry() { return {.height = hills, .samples = {400, 333}, .spacing = {24, 30}}; }

dvec3 DepthPicture::pointAt(ivec2 pixel) const {
  dvec3 offset = dvec3(view.ray(vec2(pixel) + 0.5f)) * (double(view.nearPlane) / depth.at(pixel.x, pixel.y));
  offset.y += view.curvature * glm::dot(xz(offset), xz(offset));
  return view.eye + offset;
}

double DepthPicture::pixelsOf(double metres, ivec2 pixel) const {
  const auto projected = [&](dvec3 point) {
    const dvec3 offset = point - view.eye;
    return dvec2(glm::dot(offset, dvec3(view.right)), glm::dot(offset, dvec3(view.up))) /
           glm::dot(offset, dvec3(view.forward));
  };
  return view.focal * glm::distance(projected(pointAt(pixel)), projected(pointAt(pixel) - dvec3(0, metres, 0)));
}

std::vector<ivec2> DepthPicture::pixels() const {
  std::vector<ivec2> all;
  terrain::Box{ivec2(0), depth.size}.forEach([&](ivec2 pixel) { all.push_back(pixel); });
  return all;
}

std::vector<ivec2> DepthPicture::coveredPixels() const {
  std::vector<ivec2> covered = pixels();
  std::erase_if(covered, [&](ivec2 pixel) { return !covers(pixel); });
  return covered;
}

TerrainRig::TerrainRig(gpu::Device& device, const TerrainSketch& sketch, terrain::Mode mode, float detail)
    : source(sourceOf(sketch, detail)),
      exact(source->memory.surface()),
      site(source, source->memory.manifest),
      settings{.mode = mode, .ribs = false},
      terrain(device, site, settings),
      device_(device) {}

void TerrainRig::draw(const Camera& camera, bool immediate) {
  if (depth_.size != size) {
    depth_ = device_.createTexture(
        {.format = WGPUTextureFormat_Depth32Float, .size = size, .usage = WGPUTextureUsage_RenderAttachment});
  }
  seconds_ += 1.0 / 60;
  site.update(seconds_, immediate);
  view_ = View::of(camera, size);
  view_.pixelError = pixelError;
  view_.curvature = curvature;
  gpu::Commands commands(device_);
  gpu::Frame frame(commands, view_, seconds_);
  frame.immediate = immediate;
  scope_ = terrain.update(frame).scope.add(frame.scope);
  auto pass = commands.render("terrain", {.depth = depth_, .clearDepth = 0});
  terrain.draw(frame, pass);
  triangles = frame.counts.terrainTriangles;
}

void TerrainRig::settle(const Camera& camera) {
  for (int frame = 0; frame < 20; ++frame) {
    draw(camera, true);
    if (loaded()) return;
  }
  ADD_FAILURE() << "the terrain did not settle";
}

DepthPicture TerrainRig::picture() const { return {view_, must(gpu::readRaster<float>(device_, depth_))}; }

Vec3 TerrainRig::above(dvec2 position, double metres) {
  return {position.x, *exact.height(position) + metres, position.y};
}

double TerrainRig::errorAt(const DepthPicture& picture, ivec2 pixel) {
  const dvec3 point = picture.pointAt(pixel);
  return point.y - *exact.height(xz(point));
}

}  // namespace farfield::test
