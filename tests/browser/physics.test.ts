import assert from 'node:assert/strict';
import { join } from 'node:path';
import type * as Rapier from '@dimforge/rapier3d-compat';
import type { Page } from 'playwright-core';
import type * as adapter from '../../web/src/rapier.ts';
import { browserTest, holds, host, type Host, root, temporaryFolder } from './harness.ts';
import { buildWideSite, furnishedSite, openBlank, plain, siteMounts, world } from './world.ts';

declare const RAPIER: typeof Rapier;
declare const physics: Rapier.World;
declare const link: adapter.RapierLink;
/** Steps so many times, not counting those in which a body is held. */
declare function simulate(steps: number): Promise<void>;
declare function ballAt(x: number, y: number, z: number): Rapier.RigidBody;

/** A world that nothing draws, in a Rapier world. */
async function openPhysics(page: Page, site: string, options: adapter.RapierOptions = {}): Promise<Host> {
  const served = await host({
    '/site/': site,
    '/lib/': join(root, 'build/package'),
    '/rapier/': join(root, 'node_modules/@dimforge/rapier3d-compat/dist'),
  });
  await openBlank(page, served.url);
  await page.evaluate(
    async ([rapierScript, adapterScript, given]) => {
      const RAPIER = (await import(rapierScript)) as typeof Rapier;
      const { attachRapier } = (await import(adapterScript)) as typeof adapter;
      await RAPIER.init();
      globalThis.viewer = await api.createViewer({ world: '/site/' });
      const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
      const link = await attachRapier(viewer, RAPIER, physics, given);
      const simulate = async (steps: number) => {
        for (let done = 0; done < steps;) {
          physics.step();
          if (link.held.size === 0) ++done;
          else await new Promise((resolve) => setTimeout(resolve, 5));
        }
      };
      const ballAt = (x: number, y: number, z: number) => {
        const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).lockRotations());
        physics.createCollider(RAPIER.ColliderDesc.ball(0.25).setFriction(10), body);
        return body;
      };
      Object.assign(globalThis, { RAPIER, physics, link, simulate, ballAt });
    },
    ['/rapier/rapier.mjs', '/lib/rapier.js', options] as const,
  );
  return served;
}

browserTest('balls rest on the ground, a bridge and a prop, and follow edits', {}, async (page) => {
  await openPhysics(page, await furnishedSite());
  const seen = await page.evaluate(async () => {
    const gapUnder = async (ball: Rapier.RigidBody) => {
      const { x, y, z } = ball.translation();
      const { position, normal } = await viewer.groundAt(x, z);
      return Math.abs((y - position[1]) * normal[1] - 0.25);
    };
    // On the hill, in the pond, and from so high that a step is longer than the ball.
    const balls = [ballAt(30, 90, -260), ballAt(75, 20, -60), ballAt(100, 200, 100), ballAt(40, 21, 40)] as const;
    const onBridge = ballAt(0, 30, -30);
    ballAt(6, 50, -14);
    ballAt(-100, 50, 0);
    await simulate(600);
    const gaps = await Promise.all(balls.map(gapUnder));
    const kinds = new Set(physics.colliders.getAll().map((collider) => link.sourceOf(collider)?.kind));
    const overWater = onBridge.translation().y - ((await viewer.waterAt(0, -30))?.level ?? NaN);

    const heights = [];
    for (const amount of [-2, 5]) {
      await viewer.edit({ type: 'raise', path: [[40, 40]], radius: 6, amount });
      await simulate(120);
      gaps.push(await gapUnder(balls[3]));
      heights.push(Math.round(balls[3].translation().y - 20.25));
    }
    link.dispose();
    physics.step();
    return { gaps, kinds: [...kinds].sort(), overWater, heights, left: physics.colliders.len() };
  });
  assert.ok(Math.max(...seen.gaps) < 0.02, String(seen.gaps));
  assert.deepEqual(seen.kinds, ['bridge', 'ground', 'prop', 'trunk', undefined]);
  assert.ok(seen.overWater > 1);
  assert.deepEqual([seen.heights, seen.left], [[-2, 3], 7]);
});

browserTest('a car at 50 m/s, far from the centre, always has ground under its wheels', {}, async (page) => {
  const site = join(temporaryFolder(), 'site');
  buildWideSite(site);
  // It drives south along a valley's floor, across the edge of a tile.
  await openPhysics(page, site, { origin: [-14336, 100, -12500] });
  const seen = await page.evaluate(async () => {
    viewer.setRule('species', 'spire', { density: 0 });
    const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 1.2, 0));
    physics.createCollider(RAPIER.ColliderDesc.cuboid(0.9, 0.2, 2).setMass(1000), body);
    const car = physics.createVehicleController(body);
    for (const wheel of [0, 1, 2, 3]) {
      const hub = { x: wheel % 2 ? 0.9 : -0.9, y: 0, z: wheel < 2 ? 1.5 : -1.5 };
      car.addWheel(hub, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.5, 0.35);
      car.setWheelSuspensionStiffness(wheel, 40);
    }
    await simulate(1);
    await new Promise((resolve) => setTimeout(resolve, 30));
    let [held, airborne] = [0, 0];
    for (let step = -300; step < 600; ++step) {
      body.setLinvel({ x: 0, y: body.linvel().y, z: step < 0 ? 0 : 50 }, true);
      car.updateVehicle(physics.timestep);
      physics.step();
      held += link.held.size;
      if (step >= 0 && ![0, 1, 2, 3].some((wheel) => car.wheelIsInContact(wheel))) ++airborne;
      // Files come in the meantime.
      if (step >= 0 && step % 20 === 0) await new Promise((resolve) => setTimeout(resolve, 30));
    }
    return { held, airborne, metres: Math.round(body.translation().z), few: physics.colliders.len() < 600 };
  });
  assert.deepEqual(seen, { held: 0, airborne: 0, metres: 500, few: true });
});

browserTest('project agrees with pick, and knows what the hill and a tree hide', {}, async (page) => {
  const served = await host(siteMounts());
  await openBlank(page, served.url, '<canvas style="width: 320px; height: 180px"></canvas>');
  await page.evaluate(
    async (options) => {
      const canvas = document.querySelector('canvas') ?? undefined;
      globalThis.viewer = await api.createViewer({ ...options, canvas, controls: 'none' });
    },
    {
      world,
      settings: Object.fromEntries(
        new URLSearchParams(plain.replace('&forest.mode=off', '') + '&pixel_error=1&resolution=0.5'),
      ),
    },
  );
  await holds(page, 'viewer.loaded');
  const seen = await page.evaluate(async () => {
    const picked = await viewer.pick(200, 130);
    const { x, y } = viewer.projectNow(picked?.position ?? [0, 0, 0]);
    const hiddenOf = async (...points: [number, number, number][]) =>
      (await Promise.all(points.map((point) => viewer.project(point)))).map(({ hidden }) => hidden);
    const byHill = await hiddenOf([0, 60, -150], [0, 60, -480], [0, 200, -480], [0, 22, 50]);
    const [tx, ty, tz] = (await viewer.treesNear(-100, 0, 30))[0]?.position ?? [0, 0, 0];
    await viewer.settle({ camera: { eye: [tx + 5, ty + 3, tz], at: [tx, ty + 3, tz] } });
    return {
      miss: Math.hypot(x - 200, y - 130),
      byHill,
      byTree: await hiddenOf([tx + 3, ty + 3, tz], [tx - 4, ty + 3, tz]),
    };
  });
  assert.ok(seen.miss < 2, String(seen.miss));
  assert.deepEqual(
    [seen.byHill, seen.byTree],
    [
      [false, true, false, true],
      [false, true],
    ],
  );
  assert.ok(!served.requests.some((path) => path.includes('colliders')), 'a visitor does not load the colliders');
});
