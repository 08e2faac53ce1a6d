#include "import/model/gltf/gltf_file.h"

#include <cstring>

#include "import/model/mesh_codecs.h"
#include "import/model/source_model.h"
#include "import/text_encoding.h"

namespace farfield::import::gltf {
namespace {

/// Parsed JSON takes many times the room of its text.
constexpr size_t kMaxJsonValues = 20'000'000;

template <class T>
T loadAt(std::span<const uint8_t> bytes, size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof(T));
  return value;
}

template <class T>
double loadComponent(std::span<const uint8_t> bytes, size_t offset, bool normalized) {
  const auto value = double(loadAt<T>(bytes, offset));
  return normalized && std::integral<T> ? std::max(value / double(std::numeric_limits<T>::max()), -1.0) : value;
}

struct ComponentType {
  size_t bytes;
  double (*load)(std::span<const uint8_t>, size_t, bool);
};

const std::map<int, ComponentType>& componentTypes() {
  static const std::map<int, ComponentType> kTypes = {
      {5120, {1, loadComponent<int8_t>}},   {5121, {1, loadComponent<uint8_t>}},  {5122, {2, loadComponent<int16_t>}},
      {5123, {2, loadComponent<uint16_t>}}, {5125, {4, loadComponent<uint32_t>}}, {5126, {4, loadComponent<float>}}};
  return kTypes;
}

/// The JSON chunk of a GLB file and, if it has one, the binary chunk.
Result<std::vector<std::span<const uint8_t>>> glbChunks(std::span<const uint8_t> file) {
  constexpr size_t kFileHeader = 12, kChunkHeader = 8;
  std::vector<std::span<const uint8_t>> chunks;
  for (size_t at = kFileHeader; at + kChunkHeader <= file.size() && chunks.size() < 2;) {
    const size_t length = loadAt<uint32_t>(file, at);
    at += kChunkHeader;
    if (length > file.size() - at) return fail("the file is cut short. Download or export it again.");
    chunks.push_back(file.subspan(at, length));
    at += length;
  }
  if (chunks.empty()) return fail("the file is cut short. Download or export it again.");
  return chunks;
}

const Json& meshoptExtensionOf(const Json& view) {
  const Json& ratified = member(view, "extensions", "KHR_meshopt_compression");
  return ratified.empty() ? member(view, "extensions", "EXT_meshopt_compression") : ratified;
}

/// meshoptimizer asserts on strides that do not fit the mode or the filter.
bool isDecodable(const MeshoptView& view) {
  const auto& [mode, filter, count, stride] = view;
  if (mode != "ATTRIBUTES") return (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  if (stride == 0 || stride % 4 != 0 || stride > 256) return false;
  if (filter == "OCTAHEDRAL" || filter == "COLOR") return stride <= 8;
  return filter == "QUATERNION" ? stride == 8 : filter == "EXPONENTIAL" || filter == "NONE";
}

}  // namespace

uint64_t sizeOr(const Json& object, const char* name, uint64_t absent) {
  constexpr double kTooLarge = 2.0 * kMaxModelBytes;
  const double value = object.value(name, double(absent));
  return uint64_t(value >= 0 && value < kTooLarge ? value : kTooLarge);
}

glm::dvec4 Numbers::at(size_t element) const {
  glm::dvec4 result(1);
  for (size_t i = 0; i < std::min<size_t>(width, 4); ++i) result[int(i)] = values[element * width + i];
  return result;
}

Status File::load() {
  FF_TRY(const Bytes file, folder_->readModelFile());
  std::span<const uint8_t> text = file;
  if (file.size() >= 4 && std::memcmp(file.data(), "glTF", 4) == 0) {
    FF_TRY(const auto chunks, glbChunks(file));
    text = chunks[0];
    if (chunks.size() > 1) buffers_[0].assign(chunks[1].begin(), chunks[1].end());
  }
  if (size_t(std::ranges::count_if(text, [](uint8_t c) { return c == ',' || c == '[' || c == '{'; })) >
      kMaxJsonValues) {
    return fail("it has more than the limit of ", kMaxJsonValues, " values. Export one plant at a time.");
  }
  root_ = Json::parse(text.begin(), text.end());
  if (!member(root_, "asset").value("version", "").starts_with("2")) {
    return fail("it is not a glTF 2.0 file. Export it as one.");
  }
  return {};
}

const Json& File::item(const char* list, const Json& index) const { return root_.at(list).at(index.get<size_t>()); }

Result<Bytes> File::readUri(const std::string& uri) {
  if (uri.starts_with("data:")) return decodeBase64(std::string_view(uri).substr(uri.find(',') + 1));
  // Not every exporter escapes names, and in a path a plus sign is itself.
  if (auto bytes = folder_->read(uri); bytes || uri.find('%') == std::string::npos) return bytes;
  return folder_->read(decodePercents(uri));
}

Result<std::span<const uint8_t>> File::rangeOf(const Json& view) {
  const size_t index = view.at("buffer");
  if (!buffers_.contains(index)) {
    FF_TRY(buffers_[index], readUri(item("buffers", index).at("uri")));
  }
  const std::span<const uint8_t> buffer = buffers_[index];
  const uint64_t offset = sizeOr(view, "byteOffset"), length = sizeOr(view, "byteLength");
  if (offset + length > buffer.size()) {
    const std::string uri = item("buffers", index).value("uri", "data:");
    return fail(uri.starts_with("data:") ? "its data" : uri, " is cut short. Download or export it again.");
  }
  return buffer.subspan(offset, length);
}

Result<Bytes> File::expandMeshopt(const Json& extension) {
  FF_TRY(const auto packed, rangeOf(extension));
  const uint64_t count = sizeOr(extension, "count"), stride = sizeOr(extension, "byteStride");
  expandedBytes_ += count * stride;
  if (expandedBytes_ > kMaxModelBytes) return fail("it unpacks to more than ", kMaxModelBytes >> 20, " MB.");
  const MeshoptView view{extension.at("mode"), extension.value("filter", "NONE"), size_t(count), size_t(stride)};
  auto bytes = isDecodable(view) ? decodeMeshopt(packed, view) : std::nullopt;
  if (!bytes) return fail("its meshopt data is damaged. Download or export it again.");
  return *std::move(bytes);
}

Result<std::span<const uint8_t>> File::bufferView(const Json& index) {
  const Json& view = item("bufferViews", index);
  const Json& meshopt = meshoptExtensionOf(view);
  if (meshopt.empty()) return rangeOf(view);
  if (!expandedViews_.contains(index)) {
    FF_TRY(expandedViews_[index], expandMeshopt(meshopt));
  }
  return std::span<const uint8_t>(expandedViews_[index]);
}

Result<Numbers> File::readNumbers(const Json& place, const Json& format, uint64_t count, size_t width) {
  const auto type = componentTypes().find(format.at("componentType"));
  if (type == componentTypes().end()) return fail("an accessor has an unknown component type.");
  FF_CHECK(checkModelSize(0, count * ((width + 3) / 4)));
  if (!place.contains("bufferView")) return Numbers{width, std::vector<double>(count * width)};

  FF_TRY(const auto bytes, bufferView(place["bufferView"]));
  const auto [componentBytes, load] = type->second;
  const uint64_t elementBytes = width * componentBytes, offset = sizeOr(place, "byteOffset");
  const uint64_t stride = std::max(sizeOr(item("bufferViews", place["bufferView"]), "byteStride"), elementBytes);
  if (count > 0 && offset + (count - 1) * stride + elementBytes > bytes.size()) {
    return fail("an accessor reaches past the end of its data. Export it again.");
  }
  const bool normalized = format.value("normalized", false);
  Numbers numbers{width, std::vector<double>(count * width)};
  for (size_t i = 0; i < numbers.values.size(); ++i) {
    numbers.values[i] = load(bytes, offset + i / width * stride + i % width * componentBytes, normalized);
  }
  return numbers;
}

Status File::applySparse(const Json& accessor, Numbers& numbers) {
  const Json& sparse = accessor["sparse"];
  const uint64_t count = std::min<uint64_t>(sizeOr(sparse, "count"), numbers.count());
  FF_TRY(const Numbers places, readNumbers(sparse.at("indices"), sparse.at("indices"), count, 1));
  FF_TRY(const Numbers values, readNumbers(sparse.at("values"), accessor, count, numbers.width));
  for (size_t i = 0; i < count; ++i) {
    const double place = places.values[i];
    if (!(place >= 0 && place < double(numbers.count()))) return fail("a sparse accessor has an index out of range.");
    std::copy_n(&values.values[i * numbers.width], numbers.width, &numbers.values[size_t(place) * numbers.width]);
  }
  return {};
}

Result<Numbers> File::accessor(const Json& index) {
  static const std::map<std::string, size_t> kWidths = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const Json& accessor = item("accessors", index);
  const auto width = kWidths.find(accessor.at("type"));
  if (width == kWidths.end()) return fail("a mesh has an accessor of an unexpected type.");
  FF_TRY(Numbers numbers, readNumbers(accessor, accessor, sizeOr(accessor, "count"), width->second));
  if (accessor.contains("sparse")) FF_CHECK(applySparse(accessor, numbers));
  return numbers;
}

}  // namespace farfield::import::gltf
