#include "builder/project.h"
#include "builder/store/hashed_files.h"
#include "core/hash.h"

namespace farfield::test {
namespace {

namespace fs = std::filesystem;

class Publishing : public Project {
 protected:
  Publishing() : manifest(must(build({.trees = false, .terrain = {{folder / "ground.asc"}}, .viewer = false}))) {}

  /// As a build of a world with this title ends.
  void publish(const std::string& site, const std::string& title, const builder::StillArtist& draw) {
    manifest.title = title;
    notes.clear();
    const Progress progress{.note = [&](std::string_view line) { notes += line; }};
    const auto writer = must(builder::SiteWriter::open(folder / site, progress));
    writer->addPage("index.html", Bytes(title.begin(), title.end()));
    must(builder::commitWithStill(*writer, manifest, hashBytes(world::encodeManifest(manifest)), draw, progress));
  }

  static builder::StillArtist drawing(char picture) {
    return [picture](const fs::path&) { return Bytes{uint8_t(picture)}; };
  }

  [[nodiscard]] std::string contentOf(const fs::path& name) const {
    const Bytes bytes = must(readFile(folder / name));
    return {bytes.begin(), bytes.end()};
  }

  world::Manifest manifest;
};

TEST_F(Publishing, TheSiteHoldsNothingOfAListButItsTrees) {
  write("confidential.csv", "x,z,species\n1,2,pine\n3,4,Cypripedium\n");
  builder::Recipe world = must(recipe(concat(kPine, "points = 'confidential.csv'")));
  world.viewer = false;
  must(build(world));
  for (const auto& entry : fs::recursive_directory_iterator(folder / "site")) {
    EXPECT_FALSE(entry.path().filename().string().starts_with("."));
    if (!entry.is_regular_file()) continue;
    EXPECT_THAT(contentOf(entry.path()), AllOf(Not(HasSubstr("confidential")), Not(HasSubstr("ypripedium"))));
  }
}

TEST_F(Publishing, TreesAllOverAWideWorldFitInUnderAThousandFilesThatAreCounted) {
  writeGround(5000, [](int, int) { return 100; });
  std::string list = "x,z\n";
  for (int i = 0; i < 1600; ++i) list += concat(3000 * (i % 40) - 59000, ",", 3000 * (i / 40) - 59000, "\n");
  write("trees.csv", list);
  builder::Recipe world = must(recipe(concat(kPine, "points = 'trees.csv'")));
  world.viewer = false;
  must(build(world));
  const auto files = std::ranges::count_if(fs::recursive_directory_iterator(folder / "site"),
                                           [](const auto& entry) { return entry.is_regular_file(); });
  EXPECT_LT(files, 1000);
  EXPECT_THAT(notes, HasSubstr(concat("has ", files, " files")));
  const auto all = trees();
  ASSERT_EQ(all.size(), 1600);
  for (const world::Tree& tree : all) ASSERT_NEAR(std::remainder(tree.position.z + 59000, 3000), 0, 0.006);
}

TEST_F(Publishing, ACopyOfASiteGetsTheNewWorldsTitleAndPicture) {
  publish("site", "Old", drawing('o'));
  fs::copy(folder / "site", folder / "copy", fs::copy_options::recursive);
  publish("copy", "New", drawing('n'));
  EXPECT_EQ(contentOf("copy/index.html"), "New");
  EXPECT_EQ(contentOf("copy/preview.webp"), "n");
  EXPECT_EQ(notes, "");
}

TEST_F(Publishing, ASiteOfAnEarlierReleaseLosesItsMemosAndGetsNewPages) {
  for (const std::string name : {"index.html", "preview.webp", "old.js"}) {
    write("site/" + name, "o");
    const uint64_t receipt = hashBytes(Bytes{'o'}, hashBytes(Bytes(name.begin(), name.end())));
    must(builder::writeWithFolders(folder / "site/.farfield" / builder::hashedName(receipt), {}));
  }
  write("site/mine.js", "o");
  publish("site", "New", drawing('n'));
  EXPECT_EQ(contentOf("site/index.html") + contentOf("site/preview.webp") + contentOf("site/mine.js"), "Newno");
  EXPECT_FALSE(fs::exists(folder / "site/.farfield"));
  EXPECT_FALSE(fs::exists(folder / "site/old.js"));
}

TEST_F(Publishing, TheSiteIsWholeBeforeItsPictureIsDrawnAndWithoutOne) {
  publish("site", "Old", drawing('o'));
  publish("site", "New", [&](const fs::path& site) -> Result<Bytes> {
    EXPECT_EQ(must(stream::SiteFolder::open(site))->manifest().title, "New");
    EXPECT_EQ(contentOf("site/index.html"), "New");
    return fail("the driver crashed");
  });
  EXPECT_THAT(notes, HasSubstr("no still picture: the driver crashed"));
  EXPECT_FALSE(fs::exists(folder / "site/preview.webp"));
}

TEST_F(Publishing, AnUnchangedWorldKeepsItsPicture) {
  publish("site", "Same", drawing('1'));
  publish("site", "Same", drawing('2'));
  EXPECT_EQ(contentOf("site/preview.webp"), "1");
}

}  // namespace
}  // namespace farfield::test
