import { useEffect, useRef, useState } from 'preact/hooks';
import { assetKindOf, fileNameOf, type AssetKind } from '../../../core/asset-kinds';
import type { AssetFile } from '../../../core/protocol';
import { attempt, runCommand } from '../../commands';
import { useFile } from '../../commands/files';
import type { Editor } from '../../editor';
import { spotAt } from '../../tools/file-drop';
import { trackDrag } from '../../tools/pointer';
import { Icon } from '../icon';
import { Thumbnail, type SmallPicture } from '../inspector/thumbnail';
import { thumbnailOf } from './asset-thumbnails';

const KINDS: Record<AssetKind, { icon: string; use: string }> = {
  model: { icon: 'symbol-method', use: 'Double-click to import, with Shift to link, or drag it into the viewport' },
  image: { icon: 'file-media', use: 'Double-click to put it on the selection, or drag it onto a mesh' },
  panorama: { icon: 'globe', use: 'Double-click to light the scene with it' },
  sound: { icon: 'unmute', use: 'Drag it into the scene, or double-click to hear it' },
  script: { icon: 'code', use: 'Double-click to attach it to the selection, or drag it onto a node' },
};

interface Props {
  editor: Editor;
  file: AssetFile;
  isCurrent: boolean;
  onFocus: () => void;
}

export function AssetTile({ editor, file, isCurrent, onFocus }: Props) {
  const { link, path } = file;
  const [kind, name] = [assetKindOf(link)!, fileNameOf(link)];
  const tile = useRef<HTMLDivElement>(null);
  const [picture, setPicture] = useState<SmallPicture>({});
  const [held, setHeld] = useState<{ left: string; top: string }>();

  useEffect(() => {
    let isWanted = true;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void thumbnailOf(file, editor.services, () => isWanted).then(setPicture);
    });
    observer.observe(tile.current!);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [link, file.modified]);

  function use({ shiftKey }: MouseEvent | KeyboardEvent): void {
    if (shiftKey && kind === 'model') runCommand(editor, 'linkModel', link);
    else attempt(editor, () => useFile(editor, link));
  }

  function drag(press: PointerEvent): void {
    if (press.button !== 0) return;
    trackDrag(press, {
      move: ({ clientX, clientY }) => setHeld({ left: `${clientX}px`, top: `${clientY}px` }),
      end(event) {
        setHeld(undefined);
        const spot = event && spotAt(editor, event);
        if (spot) attempt(editor, () => useFile(editor, link, spot));
      },
    });
  }

  const icon =
    editor.audition.link.value === link ? 'debug-stop' : !picture.canvas && !picture.fault && KINDS[kind].icon;
  return (
    <div
      ref={tile}
      class="asset"
      role="option"
      aria-label={name}
      aria-selected={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      title={[path, picture.size, picture.fault ?? KINDS[kind].use].filter(Boolean).join('\n')}
      onFocus={onFocus}
      onPointerDown={drag}
      onDblClick={use}
      onKeyDown={(event) => event.key === 'Enter' && use(event)}
    >
      <span class="asset-picture">{icon ? <Icon name={icon} /> : <Thumbnail picture={picture} />}</span>
      <span class="asset-name">{name}</span>
      {held && (
        <span class="held" style={held}>
          {name}
        </span>
      )}
    </div>
  );
}
