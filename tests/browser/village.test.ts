import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import type * as village from '../../examples/village/main.ts';
import { browserTest, farfield, holds, host, root, temporaryFolder } from './harness.ts';
import { plain } from './world.ts';

declare const game: typeof village.game;

/** Follows the example's own steps, with the other packages taken from this checkout. Gives the folder to serve. */
async function installVillage(): Promise<string> {
  const folder = temporaryFolder();
  cpSync(join(root, 'examples/village'), folder, { recursive: true });
  farfield(['build', join(folder, 'world/world.toml'), '-o', join(folder, 'public/site')]);
  // In the checkout, packing would run the script that builds the package again.
  const source = temporaryFolder();
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as object;
  writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  cpSync(join(root, 'build/package'), join(source, 'build/package'), { recursive: true });
  const pack = ['pack', '--silent', '--pack-destination', folder];
  const tarball = execFileSync('npm', pack, { cwd: source, encoding: 'utf8' }).trim();
  const installed = join(folder, 'node_modules/farfield');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xf', join(folder, tarball), '-C', installed, '--strip-components=1']);
  for (const name of ['three', '@dimforge/rapier3d-compat']) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  }
  await build({ root: folder, logLevel: 'error', build: { minify: false } });
  return join(folder, 'dist');
}

browserTest(
  'the village game installs from the tarball, and can be played',
  { viewport: { width: 96, height: 54 } },
  async (page) => {
    await page.goto(`${(await host({ '/': await installVillage() })).url}/?${plain}`);
    await holds(page, 'globalThis.game?.viewer.statistics.frames > 0');
    await page.evaluate(() => game.renderer.setAnimationLoop(null));
    /** Holds a key for so many steps, once the ground has come, and tells where things then are. */
    const play = async (key: string, steps: number) => {
      await holds(page, '(game.step(), game.link.held.size === 0)');
      await page.keyboard.down(key);
      const seen = await page.evaluate(async (count) => {
        for (let i = 0; i < count; ++i) game.step();
        game.follow(10);
        const { x, y, z } = game.player.translation();
        const crate = game.crates[0]?.translation().z ?? NaN;
        return { z, overGround: y - (await game.viewer.heightAt(x, z)), crate, boom: game.camera.position.z - z };
      }, steps);
      await page.keyboard.up(key);
      return seen;
    };

    const start = await play('KeyX', 60);
    assert.ok(Math.abs(start.overGround - 0.85) < 0.03, `stands ${start.overGround} m up`);
    assert.ok(start.boom > 5);
    assert.ok((await play('Space', 30)).overGround > 1.8, 'jumps');
    await play('KeyX', 60);
    assert.ok((await play('KeyW', 70)).crate < start.crate - 0.5, 'pushes a crate');

    // The beech is at z = 12, and the camera looks north.
    await page.evaluate(async () => {
      game.player.setTranslation({ x: 7, y: (await game.viewer.heightAt(7, 9)) + 1, z: 9 }, true);
    });
    const { boom } = await play('KeyX', 60);
    assert.ok(boom > 1.5 && boom < 2.8, `the camera is ${boom} m behind`);

    const before = await page.evaluate(() => game.viewer.heightAt(7, 4));
    await page.keyboard.press('KeyE');
    await holds(page, 'game.viewer.edits.length === 1');
    assert.ok((await page.evaluate(() => game.viewer.heightAt(7, 4))) < before - 1);
    await play('KeyW', 60);
    const inCrater = await play('KeyX', 60);
    assert.ok(Math.abs(inCrater.z - 4) < 1 && inCrater.overGround < 0.95, JSON.stringify(inCrater));
  },
);
