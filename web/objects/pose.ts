// An object keeps the exact matrix of its file, shear included, until its position, rotation or scale is changed.
import { Object3D } from 'three';
import { isLean, ON_COMPLETE } from '../../core/scene/objects/lean-objects';

/** The position, quaternion and scale that the matrix stands for. A lean object has none until they are first read. */
const POSE = Symbol('pose');
type Posed = Object3D & { [POSE]?: number[]; [ON_COMPLETE]?: (object: Object3D) => void };

export function makeMovable(object: Posed): void {
  object.matrixAutoUpdate = true;
  object.updateMatrix = updateMatrixIfMoved;
  if (isLean(object)) object[ON_COMPLETE] = decompose;
  else decompose(object);
}

/** Gives the object this local matrix, with the position, rotation and scale that go with it. */
export function setMatrix(object: Posed, elements: ArrayLike<number>, offset = 0): void {
  object.matrix.fromArray(elements, offset);
  object.matrixWorldNeedsUpdate = true;
  if (object[POSE]) decompose(object);
}

function decompose(object: Posed): void {
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  remember(object);
}

function remember(object: Posed): void {
  const pose = (object[POSE] ??= []);
  object.position.toArray(pose);
  object.quaternion.toArray(pose, 3);
  object.scale.toArray(pose, 7);
}

function updateMatrixIfMoved(this: Posed): void {
  const was = this[POSE];
  this.matrixWorldNeedsUpdate = true;
  if (!was) return;
  const { position: p, quaternion: q, scale: s } = this;
  const isInPlace = p.x === was[0] && p.y === was[1] && p.z === was[2];
  const isUnturned = q.x === was[3] && q.y === was[4] && q.z === was[5] && q.w === was[6];
  if (isInPlace && isUnturned && s.x === was[7] && s.y === was[8] && s.z === was[9] && !this.pivot) return;
  Object3D.prototype.updateMatrix.call(this);
  remember(this);
}
