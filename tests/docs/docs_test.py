"""Runs the manual's examples and follows its links. The argument is the farfield command."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from example_files import write_example_files
from settings_page import PAGE, current_page

FARFIELD = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
COMMAND = re.compile(r"^ *((?:echo .*\| )?)(?:build/bin/)?farfield (\w+)(.*?)(?: +#.*)?$", re.M)
TERRAIN = '[terrain]\nsource = "dem.tif"\n'
# These run until they are stopped, or for long, so only their usage is checked.
NOT_RUN = {"serve", "view", "studio", "bench", "video"}
SMALL = {
    "render": ["--size 32x18"],
    "compare": ["--size 32x18", "--samples 2"],
    "bake": ["--tile-size 16", "--frames 4"],
}


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Text(unittest.TestCase):
    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text())):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self) -> None:
        contents = (ROOT / "README.md").read_text().partition("## Manual")[2]
        for page in ROOT.glob("docs/**/*.md"):
            self.assertIn(f"]({page.relative_to(ROOT).as_posix()})", contents)

    def test_every_picture_is_shown_and_small(self) -> None:
        text = "".join(page.read_text() for page in PAGES)
        for picture in ROOT.glob("docs/images/*"):
            with self.subTest(picture=picture.name):
                self.assertTrue(f"images/{picture.name})" in text, "No page shows it")
                self.assertLess(picture.stat().st_size, 120_000)

    def test_settings_page_is_current(self) -> None:
        self.assertEqual(PAGE.read_text(), current_page(FARFIELD), "Run tests/docs/settings_page.py")

    def test_every_command_is_described(self) -> None:
        usage = subprocess.run([FARFIELD, "--help"], capture_output=True, text=True, check=True).stdout
        commands = re.findall(r"^  (\w+)  ", usage, re.M)
        self.assertIn("build", commands)
        for command in commands:
            self.assertIn(f"`{command} ", (ROOT / "docs/cli.md").read_text())


class Examples(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        write_example_files(self.folder)
        (self.folder / "empty").mkdir()
        # An installation without the viewer, whose still picture would take most of each build's time.
        installed = self.folder / "build"
        (installed / "bin").mkdir(parents=True)
        (installed / "share/farfield").mkdir(parents=True)
        (installed / "share/farfield/starter").symlink_to(FARFIELD.parent.parent / "share/farfield/starter")
        self.farfield = shutil.copy(FARFIELD, installed / "bin")

    def run_command(self, command: str, arguments: str, pipe: str = "") -> None:
        arguments += "".join(f" {option}" for option in SMALL.get(command, []) if option.split()[0] not in arguments)
        if command == "init":
            (self.folder / "world.toml").unlink()
        # Where its input is missing, a command that is used correctly exits with 1, and otherwise with 2.
        folder, status = (self.folder / "empty", 1) if command in NOT_RUN else (self.folder, 0)
        line = f'{pipe}"{self.farfield}" {command}{arguments}'
        result = subprocess.run(line, shell=True, cwd=folder, input="", capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)

    def build(self, recipe: str) -> None:
        recipe = recipe.replace("polyhaven:", "materials/")
        recipe = re.sub(r'(model = ".*\.glb")', r"\1\nimpostor = { frames = 4, tile_size = 16 }", recipe)
        (self.folder / "world.toml").write_text(recipe if "[terrain]" in recipe else recipe + TERRAIN)
        self.run_command("build", " world.toml -o site")

    def facts(self) -> Any:
        return json.loads(subprocess.check_output([self.farfield, "info", self.folder / "site", "--json"]))

    def test_recipes_build_and_commands_run(self) -> None:
        self.build("")
        for page in PAGES:
            for language, block in FENCE.findall(page.read_text()):
                if language == "jsonl":
                    (self.folder / "edits.jsonl").write_text(block)
                if language == "toml":
                    with self.subTest(page=page.name, recipe=block):
                        self.build(block)
                for pipe, command, arguments in COMMAND.findall(block.replace("\\\n", "")):
                    with self.subTest(page=page.name, command=command + arguments):
                        self.run_command(command, arguments, pipe)

    def test_a_lone_material_keeps_to_its_rule_on_starter_grass(self) -> None:
        self.build('[[materials]]\nsource = "materials/rock_face_03"\nslope = [35, 90]\n')
        self.assertEqual(self.facts()["materials"], ["grass", "rock_face_03"])

    def test_own_materials_or_species_need_no_starter_set(self) -> None:
        (self.folder / "build/share/farfield/starter").unlink()
        self.build('[[materials]]\nsource = "materials/cobblestone"\n')
        self.assertEqual(self.facts()["species"], [])
        self.build('[[species]]\nmodel = "pine.glb"\n')
        self.assertEqual(self.facts()["materials"], [])


if __name__ == "__main__":
    unittest.main()
