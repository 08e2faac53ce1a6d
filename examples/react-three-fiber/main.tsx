// Serve a world with `farfield serve SITE`, then run `npx vite examples/react-three-fiber`.
// ?world=ADDRESS names another world.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { createViewer, type Viewer } from 'farfield';
import { WorldLayer } from 'farfield/three';
import { type ReactNode, StrictMode, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three/webgpu';

/** The world, with `origin` as the scene's origin. It draws each frame, after all that moves in a `useFrame`. */
function World({ viewer, origin }: { viewer: Viewer; origin: THREE.Vector3 }): ReactNode {
  const scene = useThree((state) => state.scene);
  const layer = useRef<WorldLayer>(null);
  useEffect(() => {
    const own = (layer.current = new WorldLayer(viewer));
    own.position.copy(origin).negate();
    scene.add(own);
    return () => {
      scene.remove(own);
      own.dispose();
    };
  }, [viewer, origin, scene]);
  useFrame(({ gl, camera }) => {
    const renderer = gl as unknown as THREE.WebGPURenderer;
    layer.current?.update(renderer, camera as THREE.PerspectiveCamera);
    renderer.render(scene, camera);
  }, 1);
  return null;
}

/** It bounces, and a click turns it to chrome and back. */
function Ball(): ReactNode {
  const ball = useRef<THREE.Mesh>(null);
  const [chrome, setChrome] = useState(false);
  useFrame(({ clock }) => ball.current?.position.setY(1 + 0.6 * Math.abs(Math.sin(2.5 * clock.elapsedTime))));
  return (
    <mesh ref={ball} castShadow receiveShadow onClick={() => setChrome(!chrome)}>
      <sphereGeometry args={[1, 48, 24]} />
      <meshStandardMaterial color={chrome ? 'white' : 'red'} metalness={chrome ? 1 : 0} roughness={chrome ? 0 : 0.5} />
    </mesh>
  );
}

async function main(container: Element): Promise<void> {
  const world = new URLSearchParams(location.search).get('world') ?? 'http://localhost:8080/';
  const viewer = await createViewer({ world, settings: { quality: 'auto' } });
  // The ball lies six metres ahead of the world's start.
  const { eye, at } = viewer.world.start;
  const back = new THREE.Vector3(eye[0] - at[0], 0, eye[2] - at[2]).setLength(6);
  const origin = new THREE.Vector3(...eye).sub(back);
  origin.y = await viewer.heightAt(origin.x, origin.z);

  createRoot(container).render(
    <StrictMode>
      <Canvas
        flat
        camera={{ position: [back.x, eye[1] - origin.y, back.z], fov: 55 }}
        gl={({ canvas }) =>
          new THREE.WebGPURenderer({
            canvas: canvas as HTMLCanvasElement,
            device: viewer.device,
            antialias: true,
          }).init()
        }
        onCreated={({ camera }) => camera.lookAt(0, 1.3, 0)}
      >
        <World viewer={viewer} origin={origin} />
        <Ball />
      </Canvas>
    </StrictMode>,
  );
}

const container = document.querySelector('main') ?? document.body;
main(container).catch((error: unknown) => container.replaceChildren(String(error)));
