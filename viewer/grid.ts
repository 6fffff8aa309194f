import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector3, type Camera } from 'three';

export const AXIS_COLORS = [0xf0524f, 0x5fc14e, 0x4a8cf7] as const;

const VERTEX = `
  uniform vec3 across;
  uniform vec3 along;
  varying vec2 place;
  varying vec2 fromCentre;
  void main() {
    vec4 world = modelMatrix * vec4(position.x * across + position.y * along, 1.0);
    place = vec2(dot(world.xyz, across), dot(world.xyz, along));
    fromCentre = position.xy;
    // Pulls the grid toward the camera, which keeps its screen position and avoids z-fighting with a floor.
    vec3 seen = (viewMatrix * world).xyz;
    gl_Position = projectionMatrix * vec4(seen * (isOrthographic ? vec3(1.0, 1.0, 0.99999) : vec3(0.997)), 1.0);
  }`;

const FRAGMENT = `
  uniform float spacing;
  uniform vec3 acrossColor;
  uniform vec3 alongColor;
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
    color = mix(color, vec4(acrossColor, 0.7), onAxis.y);
    color = mix(color, vec4(alongColor, 0.7), onAxis.x);
    gl_FragColor = vec4(color.rgb, color.a * (1.0 - smoothstep(0.25, 1.0, length(fromCentre))));
  }`;

/** The ground plane's lines. They follow the camera, and get finer as it comes closer. */
export class Grid extends Mesh<PlaneGeometry, ShaderMaterial> {
  private readonly uniforms = {
    spacing: { value: 1 },
    across: { value: new Vector3() },
    along: { value: new Vector3() },
    acrossColor: { value: new Color() },
    alongColor: { value: new Color() },
  };

  constructor() {
    const options = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const material = new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, ...options });
    super(new PlaneGeometry(2, 2, 8, 8), material);
    material.uniforms = this.uniforms;
    Object.assign(this, { renderOrder: -1, frustumCulled: false });
  }

  /** In an orthographic side view the ground plane is edge-on, so the grid turns to face the camera. */
  follow(camera: Camera, target: Vector3, distance: number): void {
    const { uniforms } = this;
    const isFlat = 'isOrthographicCamera' in camera;
    const { x, z } = camera.getWorldDirection(new Vector3());
    const normal = isFlat && Math.abs(x) > 0.9999 ? 0 : isFlat && Math.abs(z) > 0.9999 ? 2 : 1;
    const [across, along] = [0, 1, 2].filter((axis) => axis !== normal) as [0 | 1, 1 | 2];
    uniforms.across.value.setScalar(0).setComponent(across, 1);
    uniforms.along.value.setScalar(0).setComponent(along, 1);
    uniforms.acrossColor.value.setHex(AXIS_COLORS[across]).convertLinearToSRGB();
    uniforms.alongColor.value.setHex(AXIS_COLORS[along]).convertLinearToSRGB();

    const reach = isFlat ? distance : Math.max(distance, Math.abs(camera.position.y));
    this.position.copy(target).setComponent(normal, 0);
    this.scale.setScalar(3 * reach);
    uniforms.spacing.value = 10 ** Math.floor(Math.log10(reach / 4));
  }
}
