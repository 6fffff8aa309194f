// Editing properties as the inspector does, and reading the result as a user's page does.
import { ObjectLoader, TextureSource } from 'three';
import { applyIntents } from '../../core/model/intents';
import { PROPERTY_GROUPS } from '../../core/model/properties';
import { mesh, scene, sun } from '../support/scenes';
import { named, open, savedValue } from './documents';

export const THREEPP = { metadata: { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' } };

export const act = (file, names, intent) =>
  applyIntents(file, [{ nodes: [names].flat().map((name) => named(file, name).handle), ...intent }]).edit;

export const set = (file, names, propertyGroup, property, value, rest = {}) =>
  act(file, names, { kind: 'property', propertyGroup, property, value, ...rest });

export const propertyGroupFor = (key) => PROPERTY_GROUPS.find((propertyGroup) => propertyGroup.key === key);
export const subjectOf = (file, name, key, slot = 0) =>
  propertyGroupFor(key).subjectOf(file.format, named(file, name), slot);

export function get(file, name, key, property, slot = 0) {
  const subject = subjectOf(file, name, key, slot);
  return subject.properties[property].read(subject);
}

/** Stock ObjectLoader on the saved text. Node has no image decoder, so each picture is its URL. */
export function stock(file, name) {
  const loader = new ObjectLoader();
  loader.parseImages = (images = []) =>
    Object.fromEntries(images.map(({ uuid, url }) => [uuid, new TextureSource({ url })]));
  return loader.parse(savedValue(file)).getObjectByName(name);
}

export const crate = (rest = {}) => open(scene([sun(), mesh('Crate'), mesh('Twin')], rest));
export const withMaterial = (keys, rest = {}) => crate({ materials: [{ uuid: 'clay', ...keys }], ...rest });
export const withGeometry = (keys, rest = {}) => crate({ geometries: [{ uuid: 'cube', ...keys }], ...rest });
