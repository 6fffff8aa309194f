import { MathUtils, MOUSE, PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import * as rules from '../../viewer/camera-rules';
import type { WebLevel } from '../level';

/** The editor's orbit camera, on three.js's own controls, which are less than half the download. */
export class OrbitCamera {
  readonly camera = new PerspectiveCamera(rules.FIELD_OF_VIEW);
  readonly controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement) {
    this.camera.position.set(...rules.FIRST_EYE);
    // The editor shows every layer that a file names.
    this.camera.layers.enableAll();
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), rules.DISTANCE_LIMITS);
    this.controls.zoomToCursor = true;
    this.controls.mouseButtons.MIDDLE = MOUSE.PAN;
  }

  /** The file's stored view, or else an overview. */
  open({ viewpoint, loaded }: WebLevel): void {
    const { camera, controls } = this;
    const boundsOf = (nodes: typeof loaded.content.nodes) => rules.boundsOfObjects(nodes.map(loaded.queries.objectOf));
    const sphere = !viewpoint && rules.sphereToFrame(rules.overviewOf(loaded.content.graph.format, { boundsOf }));
    if (viewpoint) {
      camera.position.copy(viewpoint.eye);
      controls.target.copy(viewpoint.target);
    } else if (sphere) {
      const halfField = Math.atan(Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(camera.aspect, 1));
      camera.position.setLength(sphere.radius / Math.sin(halfField)).add(sphere.center);
      controls.target.copy(sphere.center);
    }
    controls.update();
  }

  /** Arrows orbit, with Shift they pan, and plus and minus zoom. */
  steer({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey) return;
    const { controls } = this;
    const [arrow, zoom, pixels] = [rules.ARROWS[key], rules.ZOOMS[key], -innerHeight / 10];
    if (zoom) controls.dollyIn(1 - zoom);
    else if (arrow && shiftKey) controls.pan(arrow[0] * pixels, arrow[1] * pixels);
    else if (arrow) {
      controls.rotateLeft(-arrow[0] * rules.TURN_PER_KEY);
      controls.rotateUp(-arrow[1] * rules.TURN_PER_KEY);
    }
  }
}
