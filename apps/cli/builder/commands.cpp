#include "cli/commands.h"

#include "builder/build.h"
#include "builder/demo/demo.h"
#include "cli/builder/init.h"
#include "cli/builder/recipe_arguments.h"
#include "cli/builder/still.h"
#include "cli/shell/terminal.h"

namespace farfield::cli {
namespace {

struct BuildArguments {
  RecipeArguments recipe;
  std::string site, shard;
  std::vector<std::string> shardFolders;
};

builder::Shard shardOf(const std::string& text) {
  const size_t slash = std::min(text.find('/'), text.size());
  const double index = parseNumber(text.substr(0, slash)).value_or(0);
  const double count = parseNumber(text.substr(std::min(slash + 1, text.size()))).value_or(0);
  if (index < 1 || index > count || count > 1e6 || index != std::floor(index) || count != std::floor(count)) {
    badUsage("--shard takes I/N with I from 1 to N, such as 2/8, not '" + text + "'");
  }
  return {int(index) - 1, int(count)};
}

Status buildAndAnnounce(builder::Recipe recipe, const std::string& site, const Progress& progress,
                        std::span<const std::filesystem::path> shards = {}) {
  recipe.stillArtist = drawStillApart;
  FF_CHECK(builder::buildSite(std::move(recipe), site, progress, shards));
  progress.note(concat("Built ", site, ". See it with: farfield serve ", site));
  return {};
}

Status runBuild(const BuildArguments& arguments) {
  const Progress progress = terminalProgress();
  FF_TRY(const builder::Recipe recipe, arguments.recipe.read(progress));
  if (!arguments.shard.empty()) return builder::buildShard(recipe, shardOf(arguments.shard), arguments.site, progress);
  const std::vector<std::filesystem::path> shards(arguments.shardFolders.begin(), arguments.shardFolders.end());
  return buildAndAnnounce(recipe, arguments.site, progress, shards);
}

void addDemoCommand(Command program) {
  Command demo = program.subcommand("demo", "Build the demo world, which needs no data", "farfield demo -o site");
  auto& site = demo.arguments<std::string>();
  demo.option("-o,--output SITE", site, "The site's folder", Need::Required);
  demo.run([&site] {
    const Progress progress = terminalProgress();
    return buildAndAnnounce(builder::demoRecipe(progress), site, progress);
  });
}

BuildArguments& declareBuild(Command command) {
  auto& arguments = command.arguments<BuildArguments>();
  arguments.recipe.declare(command);
  command.option("-o,--output SITE", arguments.site, "The site's folder", Need::Required);
  command.run([&arguments] { return runBuild(arguments); });
  return arguments;
}

}  // namespace

void addBuildCommands(Command program) {
  Command build =
      program.subcommand("build", "Build a site from a world.toml or from elevation files",
                         "farfield build N42E001.hgt --tree pine.glb --material grass --material rock -o site");
  build.option("--shard I/N", declareBuild(build).shard, "Do only share I of N of the heights, for `merge` to gather");

  Command merge = program.subcommand("merge", "Build a site from the folders that `build --shard` wrote",
                                     "farfield merge world.toml --from part1 --from part2 -o site");
  merge.option("--from DIR", declareBuild(merge).shardFolders, "A shard's folder; repeat it for each", Need::Required);

  addInitCommand(program);
  addDemoCommand(program);
  addStillCommand(program);
}

}  // namespace farfield::cli
