import { useState } from 'preact/hooks';
import { asString } from '../../../core/document/json';
import { toggle } from '../../../core/model/components/fields';
import { isHdrPath } from '../../../core/model/files/image-file';
import type { Intent } from '../../../core/model/intents';
import type { Subject } from '../../../core/model/properties/property';
import { imageOf, isFlipped, textureIn } from '../../../core/model/properties/texture';
import { EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow, tooltipOf } from '../../../kit/editor/controls/field-row';
import { Icon } from '../../../kit/editor/controls/icon';
import { settingOf } from '../../../kit/editor/controls/setting';
import { Thumbnail, useThumbnail } from '../../../kit/editor/controls/thumbnail';
import { useEditor } from '../../../kit/editor/editor';
import { commonProperties, PropertyRow, useImageChooser, type Named, type Scope } from './property-rows';

/** A texture slot: its picture, which opens its settings, or a button that fills it. */
export function TextureRow({ scope, named: [name, property] }: { scope: Scope; named: Named }) {
  const { address, targets } = scope;
  const { label } = property;
  const [isOpen, setOpen] = useState(false);
  const { choose, problem } = useImageChooser(scope);
  const disabled = !useEditor().canEdit.value;

  const textures = targets.flatMap(({ node, subject: owner }) => {
    const subject = textureIn(owner, owner.properties[name]!);
    return subject ? [{ node, subject }] : [];
  });
  const images = new Set(textures.map(({ subject }) => imageOf(subject)));
  const texture = textures.length === targets.length && images.size === 1 ? textures[0]!.subject : undefined;
  const picture = useThumbnail(texture, useEditor().links.latest.value);
  const isUsed = targets.some(({ subject }) => subject.properties[name]!.read(subject));
  const nodes = targets.map(({ node }) => node);
  const clear: Intent = { kind: 'image', nodes, ...address, property: name };

  return (
    <>
      <div class="field" title={tooltipOf(property)}>
        <span class="label">{label}</span>
        {texture ? (
          <button
            class="slot"
            aria-label={`${label} settings`}
            aria-expanded={isOpen}
            title={picture.problem ?? nameOf(texture)}
            onClick={() => setOpen(!isOpen)}
          >
            <Thumbnail picture={picture} />
            <span class="slot-name truncated">{nameOf(texture)}</span>
            <Icon name={isOpen ? 'chevron-up' : 'chevron-down'} />
          </button>
        ) : (
          <button class="slot empty" aria-label={`Choose ${label}`} disabled={disabled} onClick={() => choose(name)}>
            <Icon name="add" />
            <span class="slot-name truncated">{!isUsed ? 'Choose…' : targets.length > 1 ? 'Mixed' : 'Missing'}</span>
          </button>
        )}
        {isUsed && <EditButton icon="close" label={`Clear ${label}`} edit={clear} />}
      </div>
      {problem}
      {texture && isOpen && (
        <div class="fields texture">
          {picture.problem && <p class="summary warning">{picture.problem}</p>}
          <div class="texture-facts">
            <Thumbnail picture={picture} label={`${label} preview`} />
            <div>
              <p class="summary">{picture.size}</p>
              <p class="summary">{pathOf(texture) ? `Linked to ${pathOf(texture)}` : 'Embedded'}</p>
              <EditButton kind="link" label={`Replace ${label}`} text="Replace…" edit={() => choose(name)} />
            </div>
          </div>
          {isHdrPath(pathOf(texture)) && (
            <p class="summary">ObjectLoader cannot read HDR files, so your page must load this one itself.</p>
          )}
          <TextureSettings
            scope={{ address: { ...address, texture: name }, targets: textures, owner: label }}
            canFlip={property.image !== 'panorama'}
          />
        </div>
      )}
    </>
  );
}

function TextureSettings({ scope, canFlip }: { scope: Scope; canFlip: boolean }) {
  const { targets, owner } = scope;
  const { texture: property = '', ...address } = scope.address;
  const properties = commonProperties(scope);
  const first = targets[0]!.subject;
  const file = { name: nameOf(first), url: urlOf(first) };
  const flip = settingOf(
    toggle({ label: 'Flip Y', default: true, hint: 'On for most shapes, and off for models from glTF' }),
    targets,
    ({ subject }) => isFlipped(subject),
    (alike, flipY) => [
      { kind: 'image', nodes: alike.map(({ node }) => node), ...address, property, file, flipY: flipY === true },
    ],
  );
  return (
    <>
      {properties.map((named) => (
        <PropertyRow key={named[0]} scope={scope} named={named} among={properties} />
      ))}
      {canFlip && file.url && <FieldRow setting={flip} name={`${owner} Flip Y`} />}
    </>
  );
}

const urlOf = (texture: Subject): string => asString(imageOf(texture)?.url);
const pathOf = (texture: Subject): string => (urlOf(texture).startsWith('data:') ? '' : urlOf(texture));
const nameOf = (texture: Subject): string => asString(texture.value.name) || pathOf(texture) || 'Image';
