// The baseline: what a page of plain three.js does with the same file.
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(64, 64);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, 1, 1, 5000);
const frame = () => new Promise((done) => requestAnimationFrame(() => done(renderer.render(held.scene, camera))));
const held = {};

globalThis.bench = {
  async fetch(url) {
    held.bytes = await (await fetch(url)).arrayBuffer();
  },
  async open() {
    held.json = JSON.parse(new TextDecoder().decode(held.bytes));
    held.scene = await new THREE.ObjectLoader().parseAsync(held.json);
    // As far out as the sun's shadow reaches, which has the whole scene in view.
    camera.position.setScalar(held.scene.getObjectByName('Sun').shadow.camera.top);
    camera.lookAt(0, 0, 0);
    await frame();
  },
  forget: () => delete held.bytes,
  orbit() {
    camera.position.applyAxisAngle(camera.up, 0.02);
    camera.lookAt(0, 0, 0);
    return frame();
  },
  pick(turn) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(Math.sin(turn) / 4, Math.cos(3 * turn) / 4), camera);
    return caster.intersectObject(held.scene)[0]?.object.name;
  },
  save(turn) {
    held.scene.children[0].position.y = turn;
    return new TextEncoder().encode(JSON.stringify(held.scene.toJSON())).length;
  },
  drag(turn) {
    held.scene.children[0].position.x = turn / 10;
    return frame();
  },
};
