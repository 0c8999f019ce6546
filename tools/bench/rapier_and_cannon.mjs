// The same levels in Rapier and cannon-es, timed as ticks.py times ours.

import RAPIER from "./node_modules/@dimforge/rapier3d-compat/dist/rapier.mjs";
import * as CANNON from "./node_modules/cannon-es/dist/cannon-es.js";

const halves = (box) => box.size.map((side) => side / 2);

function meanMs(step) {
  for (let i = 0; i < 30; i++) step();
  const start = performance.now();
  for (let i = 0; i < 240; i++) step();
  return (performance.now() - start) / 240;
}

function rapier({ physics, box: boxes, ball: balls }) {
  const world = new RAPIER.World({ x: 0, y: -physics.gravity, z: 0 });
  for (const box of boxes) {
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(...halves(box))
        .setTranslation(...box.center)
        .setRestitution(physics.restitution),
    );
  }
  for (const ball of balls) {
    const body = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...ball.position)
      .setLinvel(...ball.velocity)
      .setCcdEnabled(true);
    world.createCollider(
      RAPIER.ColliderDesc.ball(0.2).setRestitution(physics.restitution),
      world.createRigidBody(body),
    );
  }
  return meanMs(() => world.step());
}

function cannon({ physics, box: boxes, ball: balls }) {
  const vector = (xyz) => new CANNON.Vec3(...xyz);
  const world = new CANNON.World({ gravity: vector([0, -physics.gravity, 0]) });
  world.broadphase = new CANNON.SAPBroadphase(world);
  world.defaultContactMaterial.restitution = physics.restitution;
  for (const box of boxes) {
    world.addBody(new CANNON.Body({ shape: new CANNON.Box(vector(halves(box))), position: vector(box.center) }));
  }
  for (const { position, velocity } of balls) {
    world.addBody(
      new CANNON.Body({
        mass: 1,
        shape: new CANNON.Sphere(0.2),
        position: vector(position),
        velocity: vector(velocity),
      }),
    );
  }
  return meanMs(() => world.step(1 / 60));
}

export async function run(levels) {
  await RAPIER.init();
  for (let i = 0; i < 3; i++) (rapier(levels[0]), cannon(levels[0])); // warms the browser's compiler
  return { rapier: levels.map(rapier), cannon: levels.map(cannon) };
}
