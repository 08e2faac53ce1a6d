#include "import/material/poly_haven.h"

#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/native/file.h"
#include "import/download.h"
#include "import/letter_case.h"
#include "import/toml/reach.h"
#include "world/record.h"

namespace farfield::import {
namespace {

using Json = nlohmann::json;

constexpr size_t kMostListingBytes = 4 << 20;

struct ListedFile {
  /// Of a map: made up of the listing's keys, for chooseMaps, and never used as a path. Of a model's file: its path.
  std::string name;
  std::string url, md5;
  uint64_t size = 0;

  void fields(auto&& field) {
    field("name", name);
    field("url", url);
    field("md5", md5);
    field("size", size);
  }
};

enum class Asset { TextureSet, Model };

/// What the API says of one asset.
struct Listing {
  std::vector<ListedFile> files;
  world::Credit credit;
  /// In metres; zero if Poly Haven states none. Absent if it could not be asked.
  std::optional<float> width;

  void fields(auto&& field) {
    field("files", files);
    field("credit", credit);
    field("width", width);
  }
};

bool consistsOf(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

Result<Bytes> fetchFrom(const PolyHaven& service, const std::string& url, size_t mostBytes) {
  Result<HttpResponse> response = httpGet(url, mostBytes, service.api.starts_with("http://"));
  if (!response) {
    return fail("it is not in the cache, and ", url, " cannot be fetched (", response.error().message,
                "). If you are offline, connect once, or name your own files instead.");
  }
  if (response->status == 404)
    return fail("Poly Haven has no such asset. The ID is the last part of its page's address.");
  if (response->status != 200) return fail(url, " answered with status ", response->status, ". Try again later.");
  return std::move(response->body);
}

Result<Json> fetchObject(const PolyHaven& service, const std::string& path) {
  FF_TRY(const Bytes body, fetchFrom(service, service.api + path, kMostListingBytes));
  Json json = Json::parse(body, nullptr, false);
  if (!json.is_object()) return fail(service.api, path, " did not answer with a JSON object. Try again later.");
  return json;
}

std::vector<ListedFile> listedFiles(const Json& maps) {
  std::vector<ListedFile> files;
  for (const auto& [map, resolutions] : maps.items()) {
    for (const auto& [resolution, formats] : resolutions.items()) {
      for (const auto& [format, file] : formats.items()) {
        // Only heights gain from 16 bits, and other maps are five times larger with them.
        const bool wanted = format == "jpg" || (format == "png" && (map == "Displacement" || !formats.contains("jpg")));
        if (!wanted) continue;
        files.push_back(
            {concat(map, "_", resolution, ".", format), file.at("url"), lowerCase(file.at("md5")), file.at("size")});
      }
    }
  }
  return files;
}

/// The glTF file first.
std::vector<ListedFile> listedModelFiles(const Json& resolutions, const std::string& id) {
  const Json& gltf = (resolutions.contains("1k") ? resolutions["1k"] : resolutions.front()).at("gltf");
  const auto listed = [](const std::string& name, const Json& file) {
    return ListedFile{name, file.at("url"), lowerCase(file.at("md5")), file.at("size")};
  };
  std::vector files{listed(id + ".gltf", gltf)};
  for (const auto& [name, file] : gltf.value("include", Json::object_t())) files.push_back(listed(name, file));
  return files;
}

Result<Listing> fetchListing(const PolyHaven& service, const std::string& id, Asset asset = Asset::TextureSet) {
  FF_TRY(const Json maps, fetchObject(service, "/files/" + id));
  const bool isModel = maps.contains("fbx");
  if (asset == Asset::TextureSet && (maps.contains("hdri") || isModel)) return fail("this asset is not a texture set.");
  if (asset == Asset::Model && (!isModel || maps.value("gltf", Json()).empty()))
    return fail("this asset is not a glTF model.");
  Listing listing{.credit = {id, "Poly Haven", "CC0", "https://polyhaven.com/a/" + id}};
  try {
    listing.files = asset == Asset::Model ? listedModelFiles(maps["gltf"], id) : listedFiles(maps);
    // The maps can be drawn without their authors and their size, so a failure here is not one of the build.
    if (const Result<Json> info = fetchObject(service, "/info/" + id)) {
      listing.credit.title = info->value("name", id);
      std::string authors;
      for (const auto& [name, work] : info->value("authors", Json::object_t())) authors += name + ", ";
      listing.credit.author.insert(0, authors);
      const Json millimetres = info->value("dimensions", Json());
      listing.width = millimetres.is_array() && !millimetres.empty() && millimetres[0].is_number()
                          ? millimetres[0].get<float>() / 1000
                          : 0;
    }
  } catch (const Json::exception& error) {
    return fail("Poly Haven's answer is not in the form that its API publishes (", error.what(), ").");
  }
  return listing;
}

Status storeInCache(const std::filesystem::path& path, std::span<const uint8_t> bytes) {
  std::error_code ignored;  // Writing reports it.
  std::filesystem::create_directories(path.parent_path(), ignored);
  const Status written = writeFile(path, bytes);
  if (!written) return fail(written.error().message, ". Set FARFIELD_CACHE to a folder that can be written.");
  return {};
}

Result<Bytes> cachedOrFetched(const PolyHaven& service, const std::filesystem::path& kept, const ListedFile& file,
                              const Progress& progress) {
  if (!consistsOf(file.md5, "0123456789abcdef")) return fail("Poly Haven lists no valid hash for it.");
  if (file.size > kMaxMapFileBytes) return fail("it is larger than ", kMaxMapFileBytes >> 20, " MB.");
  if (Result<Bytes> cached = readFile(kept); cached && md5Of(*cached) == file.md5) return cached;
  progress.note(concat("Downloading ", file.url));
  FF_TRY(Bytes bytes, fetchFrom(service, file.url, std::max<size_t>(file.size, kMostListingBytes)));
  if (md5Of(bytes) != file.md5) return fail("the download does not match its published MD5 hash. Try again.");
  FF_CHECK(storeInCache(kept, bytes));
  return bytes;
}

Result<DownloadedMaterial> gather(const PolyHaven& service, const std::filesystem::path& folder, const Listing& listing,
                                  int resolution, const Progress& progress) {
  std::vector<std::string> names;
  names.reserve(listing.files.size());
  for (const ListedFile& file : listing.files) names.push_back(file.name);
  FF_TRY(auto chosen, world::chooseMaps(names, resolution));
  DownloadedMaterial material{.credit = listing.credit};
  if (listing.width > 0) material.width = listing.width;
  for (const world::NamedMap& map : chosen) {
    Result<Bytes> content =
        cachedOrFetched(service, folder / listing.files[map.file].md5, listing.files[map.file], progress);
    if (!content) return content.error().in(names[map.file]);
    material.files.push_back({names[map.file], map, *std::move(content)});
  }
  return material;
}

Result<DownloadedModel> gatherModel(const PolyHaven& service, const std::filesystem::path& folder,
                                    const Listing& listing, const Progress& progress) {
  if (listing.files.empty()) return fail("Poly Haven lists no file for it.");
  for (const ListedFile& file : listing.files) {
    if (leavesFolder(file.name)) return fail("Poly Haven lists a file outside the model's folder, ", file.name, ".");
    const Result<Bytes> content = cachedOrFetched(service, folder / file.name, file, progress);
    if (!content) return content.error().in(file.name);
  }
  return DownloadedModel{folder / listing.files[0].name, listing.credit};
}

Status checkId(const std::string& id) {
  if (consistsOf(lowerCase(id), "abcdefghijklmnopqrstuvwxyz0123456789_-")) return {};
  return fail("a Poly Haven ID holds only letters, digits, - and _, as in polyhaven:rock_face_03.");
}

std::optional<std::filesystem::path> variable(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? std::optional<std::filesystem::path>(value) : std::nullopt;
}

}  // namespace

PolyHaven PolyHaven::fromEnvironment() {
  std::string api = variable("FARFIELD_POLYHAVEN_API").value_or("https://api.polyhaven.com").string();
  if (api.ends_with('/')) api.pop_back();
  const auto home = variable("HOME").value_or(".") / ".cache";
  const auto caches = variable("XDG_CACHE_HOME").value_or(variable("LOCALAPPDATA").value_or(home));
  return {api, variable("FARFIELD_CACHE").value_or(caches / "farfield")};
}

Result<DownloadedMaterial> downloadMaterial(const PolyHaven& service, const std::string& id, int resolution,
                                            const Progress& progress) {
  FF_CHECK(checkId(id));
  const std::filesystem::path folder = service.cache / "polyhaven" / id;
  if (const Result<Bytes> bytes = readFile(folder / "listing")) {
    auto listing = world::decodeRecord<Listing>(*bytes);
    if (const auto fresh = listing && !listing->width ? fetchListing(service, id) : Error(); fresh && fresh->width) {
      listing->width = fresh->width;
      FF_CHECK(storeInCache(folder / "listing", world::encodeRecord(*listing)));
    }
    // If this fails, the asset may have been published anew.
    if (auto material = listing ? gather(service, folder, *listing, resolution, progress) : listing.error())
      return material;
  }
  FF_TRY(const Listing listing, fetchListing(service, id));
  FF_TRY(auto material, gather(service, folder, listing, resolution, progress));
  FF_CHECK(storeInCache(folder / "listing", world::encodeRecord(listing)));
  return material;
}

Result<DownloadedModel> downloadModel(const PolyHaven& service, const std::string& id, const Progress& progress) {
  FF_CHECK(checkId(id));
  const std::filesystem::path folder = service.cache / "polyhaven" / id;
  if (const Result<Bytes> bytes = readFile(folder / "model-listing")) {
    const auto listing = world::decodeRecord<Listing>(*bytes);
    if (auto model = listing ? gatherModel(service, folder / "model", *listing, progress) : listing.error())
      return model;
  }
  FF_TRY(const Listing listing, fetchListing(service, id, Asset::Model));
  FF_TRY(auto model, gatherModel(service, folder / "model", listing, progress));
  FF_CHECK(storeInCache(folder / "model-listing", world::encodeRecord(listing)));
  return model;
}

std::optional<std::string> polyHavenId(const std::filesystem::path& source) {
  constexpr std::string_view kPrefix = "polyhaven:";
  const std::string last = source.filename().string();
  return last.starts_with(kPrefix) ? std::optional(last.substr(kPrefix.size())) : std::nullopt;
}

}  // namespace farfield::import
