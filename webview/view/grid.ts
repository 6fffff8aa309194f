import { DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from 'three';

const VERTEX = `
  varying vec2 place;
  varying vec2 fromCentre;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xz;
    fromCentre = position.xz;
    // Along the line of sight, so that it stays in place on screen and wins against a floor at the same height.
    gl_Position = projectionMatrix * vec4((modelViewMatrix * vec4(position, 1.0)).xyz * 0.997, 1.0);
  }`;

const FRAGMENT = `
  uniform float spacing;
  varying vec2 place;
  varying vec2 fromCentre;
  float lines(float gap) {
    vec2 perPixel = fwidth(place) / gap;
    vec2 cover = 1.0 - min(abs(fract(place / gap - 0.5) - 0.5) / perPixel, 1.0);
    cover *= 1.0 - smoothstep(0.05, 0.25, perPixel);
    return max(cover.x, cover.y);
  }
  void main() {
    vec2 onAxis = 1.0 - min(abs(place) / fwidth(place), 1.0);
    vec4 color = vec4(vec3(0.5), max(0.28 * lines(spacing), 0.5 * lines(10.0 * spacing)));
    color = mix(color, vec4(0.9, 0.32, 0.32, 0.7), onAxis.y);
    color = mix(color, vec4(0.3, 0.52, 0.95, 0.7), onAxis.x);
    gl_FragColor = vec4(color.rgb, color.a * (1.0 - smoothstep(0.25, 1.0, length(fromCentre))));
  }`;

/** The ground plane's lines. They follow the camera, and get finer as it comes closer. */
export class Grid extends Mesh<PlaneGeometry, ShaderMaterial> {
  private readonly spacing = { value: 1 };

  constructor() {
    const options = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const material = new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, ...options });
    super(new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2), material);
    material.uniforms.spacing = this.spacing;
    this.renderOrder = -1;
  }

  follow(eye: Vector3, target: Vector3): void {
    const reach = Math.max(eye.distanceTo(target), Math.abs(eye.y));
    this.position.set(target.x, 0, target.z);
    this.scale.setScalar(3 * reach);
    this.spacing.value = 10 ** Math.floor(Math.log10(reach / 4));
  }
}
