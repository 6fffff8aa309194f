import { assetKindOf, fileNameOf, type AssetKind } from '../../../core/model/files/asset-kinds';
import type { AssetFile } from '../../../protocol/editor';
import { runCommand } from '../commands';
import { useFile } from '../commands/files';
import type { Editor } from '../editor';
import { FILE_HANDLERS } from '../extension-points';
import { thumbnailOf } from './asset-thumbnails';
import { Tile, type TileFocus } from './tile';

const KINDS: Record<AssetKind, { icon: string; use: string }> = {
  model: { icon: 'symbol-method', use: 'Double-click to import, with Shift to link, or drag it into the viewport' },
  image: { icon: 'file-media', use: 'Double-click to put it on the selection, or drag it onto a mesh' },
  panorama: { icon: 'globe', use: 'Double-click to light the scene with it' },
  sound: { icon: 'unmute', use: 'Drag it into the scene, or double-click to hear it' },
  script: { icon: 'code', use: 'Double-click to attach it to the selection, or drag it onto a node' },
};

export function AssetTile({ editor, file, ...focus }: { editor: Editor; file: AssetFile } & TileFocus) {
  const { link, path } = file;
  const kind = assetKindOf(link)!;
  const isHeard = FILE_HANDLERS.all.some((handler) => handler.isPlaying?.(editor, link));

  return (
    <Tile
      {...focus}
      name={fileNameOf(link)}
      path={path}
      hint={KINDS[kind].use}
      icon={isHeard ? 'debug-stop' : KINDS[kind].icon}
      hidesPicture={isHeard}
      version={file.modified}
      draw={(isWanted) => thumbnailOf(file, editor.services, isWanted)}
      onUse={({ shiftKey }) =>
        shiftKey && kind === 'model' ? runCommand(editor, 'linkModel', link) : useFile(editor, link)
      }
      onDrop={(spot) => useFile(editor, link, spot)}
    />
  );
}
