#include "import/material/poly_haven.h"

#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <httplib.h>

#include "builder/material/material.h"
#include "core/native/file.h"
#include "import/download.h"
#include "import/image_file.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The test vectors of RFC 1321 stand in for the pictures.
constexpr const char* kAbcMd5 = "900150983cd24fb0d6963f7d28e17f72";
constexpr const char* kDigestMd5 = "f96b697d7cb7938d525a2f31aaf161d0";

/// A server on the loopback interface that answers as Poly Haven's swagger.yml says.
class PolyHavenTest : public testing::Test {
 protected:
  PolyHavenTest() {
    server_.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
      ++requests;
      const bool named = request.get_header_value("User-Agent").starts_with("Farfield");
      response.status = !named ? 403 : pages.contains(request.path) ? 200 : 404;
      if (response.status == 200) response.body = pages.at(request.path);
    });
    service = {concat("http://127.0.0.1:", server_.bind_to_any_port("127.0.0.1")), scratch / "cache"};
    const auto file = [&](const char* name, const char* md5) {
      return concat(R"({"url": ")", service.api, "/", name, R"(", "md5": ")", md5, R"(", "size": 14})");
    };
    pages = {{"/diff", "abc"},
             {"/disp", "message digest"},
             {"/info/mud", R"({"name": "Brown Mud", "dimensions": [30000, 30000], "authors": {"A. Author": "All"}})"},
             {"/files/mud",
              concat(R"({"Diffuse": {"1k": {"jpg": )", file("diff", kAbcMd5), R"(, "png": )", file("absent", kAbcMd5),
                     R"(}, "8k": {"jpg": )", file("absent", kAbcMd5), R"(}}, "Displacement": {"1k": {"png": )",
                     file("disp", kDigestMd5), R"(}}, "blend": {"1k": {"blend": )", file("absent", kAbcMd5), "}}}")}};
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }
  ~PolyHavenTest() override { goOffline(); }

  void goOffline() {
    server_.stop();
    if (thread_.joinable()) thread_.join();
  }

  Result<import::DownloadedMaterial> download(const std::string& id = "mud") {
    return downloadMaterial(service, id, 1024);
  }

  ScratchFolder scratch;
  import::PolyHaven service;
  std::map<std::string, std::string> pages;
  std::atomic<int> requests = 0;

 private:
  httplib::Server server_;
  std::thread thread_;
};

TEST_F(PolyHavenTest, AModelKeepsItsFoldersAndCannotLeaveThem) {
  const auto publish = [&](const std::string& id, const std::string& name) {
    pages["/files/" + id] =
        concat(R"({"fbx": {}, "gltf": {"1k": {"gltf": {"url": ")", service.api, R"(/diff", "size": 3, "md5": ")",
               kAbcMd5, R"(", "include": {")", name, R"(": {"url": ")", service.api, R"(/disp", "size": 14, "md5": ")",
               kDigestMd5, R"("}}}}}})");
  };
  publish("fir", "textures/bark.jpg");
  publish("forged", "../../../escaped.jpg");
  const auto forged = downloadModel(service, "forged"), texture = downloadModel(service, "mud");
  ASSERT_FALSE(forged || texture);
  EXPECT_THAT(forged.error().message, HasSubstr("outside the model's folder"));
  EXPECT_FALSE(std::filesystem::exists(service.cache / "escaped.jpg"));
  EXPECT_THAT(texture.error().message, HasSubstr("not a glTF model"));

  must(downloadModel(service, "fir"));
  goOffline();
  const auto model = must(downloadModel(service, "fir"));
  EXPECT_EQ(must(readFile(model.file)), Bytes({'a', 'b', 'c'}));
  EXPECT_EQ(must(readFile(model.file.parent_path() / "textures/bark.jpg")).size(), 14);
  EXPECT_EQ(model.credit.url, "https://polyhaven.com/a/fir");
}

TEST_F(PolyHavenTest, DownloadsTheRightMapsAndCreditsThem) {
  const auto material = must(download());
  ASSERT_EQ(material.files.size(), 2);
  EXPECT_EQ(material.files[0].content, Bytes({'a', 'b', 'c'}));
  EXPECT_EQ(material.files[1].map.uses[0].role, world::MapRole::Height);
  EXPECT_EQ(material.credit.title, "Brown Mud");
  EXPECT_EQ(material.credit.author, "A. Author, Poly Haven");
}

TEST_F(PolyHavenTest, AScanIsAsWideAsItsDimensionsUnlessTheRecipeSaysOtherwise) {
  const Bytes picture = must(import::encodePng(Image({16, 16}, Rgba(90))));
  pages["/diff"].assign(picture.begin(), picture.end());
  pages["/files/mud"] = concat(R"({"Diffuse": {"1k": {"png": {"url": ")", service.api,
                               R"(/diff", "size": 99, "md5": ")", import::md5Of(picture), R"("}}}})");
  setenv("FARFIELD_POLYHAVEN_API", service.api.c_str(), 1);
  setenv("FARFIELD_CACHE", service.cache.c_str(), 1);
  const auto site = must(builder::SiteWriter::open(scratch / "site"));
  EXPECT_EQ(must(builder::buildMaterial({.source = "polyhaven:mud"}, *site)).layer.tileSize, vec2(30));
  EXPECT_EQ(must(builder::buildMaterial({.source = "polyhaven:mud", .tileSize = 2}, *site)).layer.tileSize, vec2(2));
}

TEST_F(PolyHavenTest, DimensionsThatTheCacheLacksAreAskedForAgain) {
  const auto info = pages.extract("/info/mud");
  EXPECT_EQ(must(download()).width, std::nullopt);
  pages[info.key()] = info.mapped();
  EXPECT_EQ(must(download()).width, 30);
  goOffline();
  EXPECT_EQ(must(download()).width, 30);
}

TEST_F(PolyHavenTest, TheCacheServesOfflineAndOtherwiseTheErrorSaysSo) {
  must(download());
  goOffline();
  EXPECT_EQ(must(download()).credit.title, "Brown Mud");
  EXPECT_THAT(errorOf(download("sand")), AllOf(HasSubstr("not in the cache"), HasSubstr("offline")));
}

TEST_F(PolyHavenTest, AFileThatFailsItsHashIsRefusedAndNotKept) {
  pages["/diff"] = "abd";
  EXPECT_THAT(errorOf(download()), HasSubstr("does not match"));
  pages["/diff"] = "abc";
  EXPECT_EQ(must(download()).files[0].content.back(), 'c');
}

TEST_F(PolyHavenTest, ADamagedFileInTheCacheIsFetchedAgain) {
  must(download());
  must(writeFile(service.cache / "polyhaven/mud" / kAbcMd5, "ab"));
  requests = 0;
  EXPECT_EQ(must(download()).files[0].content.size(), 3);
  EXPECT_EQ(requests, 1);
}

TEST_F(PolyHavenTest, BadIdsAndAnswersAreNamed) {
  EXPECT_THAT(errorOf(download("../mud")), HasSubstr("only letters"));
  EXPECT_EQ(requests, 0);
  EXPECT_THAT(errorOf(download("sand")), HasSubstr("no such asset"));
  pages["/files/sky"] = R"({"hdri": {}})";
  EXPECT_THAT(errorOf(download("sky")), HasSubstr("not a texture"));
  pages["/files/page"] = "<html>";
  EXPECT_THAT(errorOf(download("page")), HasSubstr("JSON"));
  pages["/files/odd"] = R"({"Diffuse": {"1k": {"jpg": {"url": 5}}}})";
  EXPECT_THAT(errorOf(download("odd")), HasSubstr("not in the form"));
  pages["/diff"] = std::string(5 << 20, 'x');
  EXPECT_THAT(errorOf(download()), HasSubstr("longer than"));
}

}  // namespace
}  // namespace farfield::test
