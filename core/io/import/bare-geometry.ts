import {
  Mesh,
  MeshStandardMaterial,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  TextureLoader,
  type BufferGeometry,
} from 'three';

/** For formats that have no materials: the grey of a mesh from the Add menu, unless the vertices have colors. */
export function plainMesh(geometry: BufferGeometry, name: string, picture?: string): Mesh {
  const vertexColors = geometry.hasAttribute('color');
  const material = new MeshStandardMaterial({
    color: vertexColors ? 0xffffff : 0xcccccc,
    roughness: 0.6,
    vertexColors,
  });
  if (picture && geometry.hasAttribute('uv')) {
    material.color.set(0xffffff);
    material.map = Object.assign(new TextureLoader().load(picture), { colorSpace: SRGBColorSpace });
  }
  if (!hasNormals(geometry)) geometry.computeVertexNormals();
  return Object.assign(new Mesh(geometry, material), { name });
}

/** The points are two pixels wide, because the file does not say what its unit is. */
export function plainPoints(geometry: BufferGeometry, name: string): Points {
  const material = new PointsMaterial({
    size: 2,
    sizeAttenuation: false,
    vertexColors: geometry.hasAttribute('color'),
  });
  return Object.assign(new Points(geometry, material), { name });
}

/** Many writers leave normals at zero, which draws black. */
function hasNormals({ attributes: { normal } }: BufferGeometry): boolean {
  if (!normal) return false;
  for (let i = 0; i < normal.count; i++) if (!Math.hypot(normal.getX(i), normal.getY(i), normal.getZ(i))) return false;
  return true;
}
