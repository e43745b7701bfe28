// A ring of flyers over a floor that takes their shadows. docs/three.md says how to run it.
// ?bake=URL chooses the bake, ?count=N how many there are, and ?matte takes the shine off their materials.
// ?webgpu draws with WebGPURenderer, and ?webgpu=fallback as that does in a browser with no WebGPU.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const address = new URLSearchParams(location.search);
const { Flock, loadBake, SceneDepth } = await (address.has("webgpu") ? import("wingbeat/webgpu") : import("wingbeat"));
const count = Number(address.get("count") ?? 9);
const bake = await loadBake(address.get("bake") ?? "../../out/");
const size = bake.manifest.clips[0].error.diagonal;

async function createRenderer() {
    if (address.has("webgpu")) {
        const { WebGPURenderer } = await import("three/webgpu");
        return new WebGPURenderer({ antialias: true, forceWebGL: address.get("webgpu") === "fallback" }).init();
    }
    // A blur is only as bright as a camera sees it if it is blended in linear light, as WebGPURenderer always does.
    const webgl = new THREE.WebGLRenderer({ antialias: true, outputBufferType: THREE.HalfFloatType });
    return Object.assign(webgl, { toneMapping: THREE.LinearToneMapping });
}

export const renderer = await createRenderer();
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

export const camera = new THREE.PerspectiveCamera(30, 1, size / 10, size * 100);
camera.position.set(2.4, 1.8, 4.6).multiplyScalar(size);
new OrbitControls(camera, renderer.domElement).update();

// The sun and the sky of `wingbeat render`.
export const sun = new THREE.DirectionalLight(new THREE.Color(0.8, 0.76, 0.68), Math.PI);
sun.position.set(0.35, 0.8, 0.5).multiplyScalar(6 * size);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(1024);
sun.shadow.radius = 3;
sun.shadow.camera.copy(new THREE.OrthographicCamera(-3 * size, 3 * size, 3 * size, -3 * size, size, 12 * size));
const sky = new THREE.HemisphereLight(new THREE.Color(0.55, 0.6, 0.68), new THREE.Color(0.36, 0.33, 0.3), Math.PI);

export const floor = new THREE.Mesh(
    new THREE.CircleGeometry(3 * size, 96),
    new THREE.MeshLambertMaterial({ color: 0x4a5a68 }),
);
floor.rotateX(-Math.PI / 2).translateZ(-0.7 * size);
floor.receiveShadow = true;

/** @param {THREE.MeshStandardMaterial} original */
function matte({ color, map, normalMap, normalScale, vertexColors, side, alphaTest, transparent, opacity }) {
    const surface = { color, map, normalMap, normalScale, vertexColors };
    return new THREE.MeshLambertMaterial({ ...surface, side, alphaTest, transparent, opacity });
}

const depth = new SceneDepth();
export const flock = new Flock(bake, {
    count,
    depth: depth.texture,
    material: address.has("matte") ? matte : undefined,
});
flock.shutter = 1 / 60;
flock.castShadow = true;
for (let index = 1; index < count; ++index) {
    const turn = new THREE.Matrix4().makeRotationY((2 * Math.PI * index) / (count - 1));
    flock.setMatrixAt(index, turn.multiply(new THREE.Matrix4().makeTranslation(1.7 * size, 0, 0)));
}

export const scene = new THREE.Scene().add(sun, sky, floor, flock);
scene.background = new THREE.Color(0x1b242e);

/** @param {number} seconds */
export function draw(seconds) {
    flock.update(seconds, camera, renderer);
    depth.render(renderer, scene, camera);
    renderer.render(scene, camera);
}

function fitWindow() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}

const { clip, tier, rate } = document.forms[0];
clip.append(...bake.manifest.clips.map(({ name }) => new Option(name)));

function playAll(fade = 0) {
    for (let index = 0; index < count; ++index)
        flock.play(index, clip.selectedIndex, { beatRate: rate.valueAsNumber, phase: (index * 0.618) % 1, fade });
}

clip.onchange = rate.onchange = () => playAll(0.5);
tier.onchange = () => (flock.tier = tier.value);
addEventListener("resize", fitWindow);
fitWindow();
playAll();
renderer.setAnimationLoop((milliseconds) => draw(milliseconds / 1000));
