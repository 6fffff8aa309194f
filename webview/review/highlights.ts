// The colors that a review lays over a scene: shells on meshes, ghosts, rings, trails and terrain points.
import * as THREE from 'three';
import { addTo, getOrInsert } from '../../core/collections';
import { context2d } from '../../viewer/images';
import { placeOf } from '../../viewer/objects';
import { isDrawn, worldMatricesOf } from '../../viewer/picking';
import { posedGeometry } from './posed-geometry';

export type Tone = 'added' | 'removed' | 'changed';
const COLORS: Record<Tone, number> = { added: 0x3fc45a, removed: 0xf2504b, changed: 0xf5a81c };

/** `solid` covers the mesh, `ghost` stands for one that is not there, and `edge` leaves its own colors to be seen. */
export type Finish = 'solid' | 'ghost' | 'edge';
const OPACITY: Record<Finish, [middle: number, rim: number]> = {
  solid: [0.86, 0.95],
  ghost: [0.22, 0.6],
  edge: [0, 0.75],
};

export interface Style {
  tone: Tone;
  /** Set while the user has chosen another change. */
  isFaint: boolean;
}

export type Highlight = Style &
  (
    | { parts: THREE.Object3D[]; finish: Finish }
    | { trail: [from: THREE.Vector3, to: THREE.Vector3] }
    | { points: THREE.Vector3[] }
  );

const FAINT = 0.4;
const [MAX_EDGED, MAX_EDGED_VERTICES, CREASE_DEGREES] = [400, 20_000, 35];

const SHELL_VERTEX = `
  varying vec3 seen;
  void main() {
    vec4 place = modelViewMatrix * instanceMatrix * vec4(position, 1.0);
    seen = place.xyz;
    gl_Position = projectionMatrix * place;
  }`;

// The normal comes from the surface itself, since a geometry need not have any.
const SHELL_FRAGMENT = `
  uniform vec3 color;
  uniform vec2 opacity;
  varying vec3 seen;
  void main() {
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    float light = 0.72 + 0.28 * dot(normal, normalize(vec3(-0.35, 0.8, 0.5)));
    float rim = pow(1.0 - abs(dot(normal, normalize(seen))), 4.0);
    gl_FragColor = vec4(color * light, mix(opacity.x, opacity.y, rim));
  }`;

const OVER_ALL = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false };
const UP = new THREE.Vector3(0, 1, 0);
const SHAFT = new THREE.CylinderGeometry(1, 1, 1, 8).translate(0, 0.5, 0);
const HEAD = new THREE.ConeGeometry(1, 1, 16).translate(0, -0.5, 0);
const edgesOf = new WeakMap<THREE.BufferGeometry, THREE.EdgesGeometry>();

export class Highlights extends THREE.Group {
  /** A translucent full-screen quad that dims the scene, so that the highlights stand out. */
  private readonly veil = new THREE.Mesh(
    new THREE.PlaneGeometry(2, 2),
    new THREE.ShaderMaterial({
      vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
      fragmentShader: 'uniform vec3 color; void main() { gl_FragColor = vec4(color, 0.62); }',
      uniforms: { color: { value: new THREE.Color() } },
      ...OVER_ALL,
    }),
  );
  /** Cached, because a new material would compile its shader again. */
  private readonly materials = new Map<string, THREE.Material>();
  private owned: { dispose(): void }[] = [];

  /** @param veil A CSS color. */
  show(highlights: readonly Highlight[], veil: string | undefined): void {
    for (const one of this.owned.splice(0)) one.dispose();
    this.clear();
    if (veil) {
      (this.veil.material.uniforms.color!.value as THREE.Color).setStyle(veil, THREE.LinearSRGBColorSpace);
      this.add(Object.assign(this.veil, { renderOrder: -1, frustumCulled: false }));
    }
    const batches = new Map<THREE.Material, Map<THREE.BufferGeometry, THREE.Matrix4[]>>();
    const instance = (material: THREE.Material, geometry: THREE.BufferGeometry, matrix: THREE.Matrix4): void => {
      const byGeometry = getOrInsert(batches, material, () => new Map());
      addTo(byGeometry, geometry, matrix);
    };
    const dots = new Map<THREE.Material, THREE.Vector3[]>();
    let edged = 0;
    for (const highlight of highlights) {
      if ('points' in highlight) for (const point of highlight.points) addTo(dots, this.dot(highlight, false), point);
      else if ('trail' in highlight)
        for (const [geometry, matrix] of arrow(...highlight.trail)) instance(this.flat(highlight), geometry, matrix);
      else {
        const meshes = highlight.parts.filter((part): part is THREE.Mesh => 'isMesh' in part && isDrawn(part));
        if (!meshes.length && highlight.parts[0]) addTo(dots, this.dot(highlight, true), placeOf(highlight.parts[0]));
        for (const mesh of meshes) {
          const geometry = posedGeometry(mesh);
          if (geometry !== mesh.geometry) this.owned.push(geometry);
          for (const matrix of worldMatricesOf(mesh)) {
            instance(this.shell(highlight, highlight.finish), geometry, matrix);
            if (edged++ < MAX_EDGED) this.addEdges(highlight, geometry, matrix);
          }
        }
      }
    }
    for (const [material, byGeometry] of batches) {
      for (const [geometry, matrices] of byGeometry) {
        const batch = new THREE.InstancedMesh(geometry, material, matrices.length);
        matrices.forEach((matrix, i) => batch.setMatrixAt(i, matrix));
        this.add(Object.assign(batch, { frustumCulled: false, renderOrder: material.depthTest ? 0 : 2 }));
        this.owned.push(batch);
      }
    }
    for (const [material, points] of dots) {
      const geometry = new THREE.BufferGeometry().setFromPoints(points);
      this.add(Object.assign(new THREE.Points(geometry, material), { renderOrder: 3 }));
      this.owned.push(geometry);
    }
  }

  private addEdges(style: Style, geometry: THREE.BufferGeometry, matrix: THREE.Matrix4): void {
    if (!((geometry.attributes.position?.count ?? Infinity) <= MAX_EDGED_VERTICES)) return;
    const lines = getOrInsert(edgesOf, geometry, () => new THREE.EdgesGeometry(geometry, CREASE_DEGREES));
    // Visible edges, and more faintly the occluded ones.
    for (const depthTest of [true, false]) {
      const material = this.cached(`edge ${depthTest}`, style, (color, strength) => {
        return new THREE.LineBasicMaterial({
          ...OVER_ALL,
          color,
          depthTest,
          opacity: strength * (depthTest ? 1 : 0.3),
        });
      });
      const edges = new THREE.LineSegments(lines, material);
      this.add(Object.assign(edges, { matrix, matrixAutoUpdate: false, matrixWorldNeedsUpdate: true, renderOrder: 1 }));
    }
  }

  private cached(kind: string, { tone, isFaint }: Style, make: (color: number, opacity: number) => THREE.Material) {
    return getOrInsert(this.materials, [kind, tone, isFaint].join(), () => make(COLORS[tone], isFaint ? FAINT : 1));
  }

  private shell(style: Style, finish: Finish): THREE.Material {
    return this.cached(finish, style, (color, strength) => {
      const uniforms = {
        color: { value: new THREE.Color().setHex(color, THREE.LinearSRGBColorSpace) },
        opacity: { value: new THREE.Vector2(...OPACITY[finish]).multiplyScalar(strength) },
      };
      const shaders = { vertexShader: SHELL_VERTEX, fragmentShader: SHELL_FRAGMENT, uniforms };
      const inFront = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4, depthTest: true };
      const sides = { side: THREE.DoubleSide, forceSinglePass: true };
      return new THREE.ShaderMaterial({ ...shaders, ...OVER_ALL, ...inFront, ...sides });
    });
  }

  private flat(style: Style): THREE.Material {
    return this.cached('flat', style, (color, opacity) => new THREE.MeshBasicMaterial({ ...OVER_ALL, color, opacity }));
  }

  /** A ring goes round the marker of a node that has no mesh. */
  private dot(style: Style, isRing: boolean): THREE.Material {
    return this.cached(`dot ${isRing}`, style, (color, opacity) => {
      const look = { color, opacity, size: isRing ? 34 : 7, sizeAttenuation: false, map: disc(isRing) };
      return new THREE.PointsMaterial({ ...OVER_ALL, ...look });
    });
  }
}

function arrow(from: THREE.Vector3, to: THREE.Vector3): [THREE.BufferGeometry, THREE.Matrix4][] {
  const length = from.distanceTo(to);
  const turn = new THREE.Quaternion().setFromUnitVectors(UP, to.clone().sub(from).normalize());
  const girth = 0.012 * Math.min(length, Math.sqrt(3 * length));
  const piece = (at: THREE.Vector3, radius: number, height: number) =>
    new THREE.Matrix4().compose(at, turn, new THREE.Vector3(radius, height, radius));
  return [
    [SHAFT, piece(from, girth, length - 10 * girth)],
    [HEAD, piece(to, 3.5 * girth, 10 * girth)],
  ];
}

function disc(isRing: boolean): THREE.Texture {
  const pen = Object.assign(context2d(64, 64), { fillStyle: '#fff', strokeStyle: '#fff', lineWidth: 7 });
  pen.arc(32, 32, 27, 0, 2 * Math.PI);
  pen.stroke();
  if (!isRing) pen.fill();
  return new THREE.CanvasTexture(pen.canvas);
}
