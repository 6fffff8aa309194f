import { useEffect, useRef, useState } from 'preact/hooks';
import { attempt } from '../commands';
import { useEditor } from '../editor';
import { snappedSpotAt } from '../ground';
import { poseAt, type Placeable } from '../tools/placement';
import { trackDrag } from '../tools/pointer';
import type { Spot } from '../tools/resting';
import { Icon } from './icon';
import { Thumbnail, type SmallPicture } from './thumbnail';

/** A roving tab index: only the current tile of a grid is a tab stop. */
export interface TileFocus {
  isCurrent: boolean;
  onFocus: () => void;
}

interface Props extends TileFocus {
  name: string;
  /** The tooltip shows `path`, and then `hint`. */
  path: string;
  hint: string;
  /** Shown until the thumbnail has loaded, or always with `hidesPicture`. */
  icon: string;
  hidesPicture?: boolean;
  badge?: string;
  /** An icon on the thumbnail's corner, with its own tooltip. */
  mark?: { icon: string; label: string };
  /** The picture is drawn when the tile comes into sight, and again when this changes. */
  version: number;
  draw: (isWanted: () => boolean) => Promise<SmallPicture>;
  /** A click or Space. */
  onChoose?: () => unknown;
  /** A double click or Enter. */
  onUse: (event: MouseEvent | KeyboardEvent) => unknown;
  /** What a drag shows in the viewport. It is asked for once the pointer is there. */
  placeable?: () => Placeable;
  onDrop?: (spot: Spot) => unknown;
}

export function Tile(props: Props) {
  const { name, path, hint, icon, badge, mark, isCurrent, onChoose, onUse, placeable, onDrop } = props;
  const editor = useEditor();
  const tile = useRef<HTMLDivElement>(null);
  const [picture, setPicture] = useState<SmallPicture>({});
  const [held, setHeld] = useState<{ left: string; top: string }>();

  useEffect(() => {
    let isWanted = true;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void props.draw(() => isWanted).then((drawn) => isWanted && setPicture(drawn));
    });
    observer.observe(tile.current!);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [props.version]);

  function drag(press: PointerEvent): void {
    if (press.button !== 0 || !onDrop) return;
    const { placement, canEdit } = editor;
    let carried: Placeable | undefined;
    trackDrag(press, {
      move(event) {
        setHeld({ left: `${event.clientX}px`, top: `${event.clientY}px` });
        const spot = placeable && canEdit.peek() && snappedSpotAt(editor, event);
        if (spot) placement.preview((carried ??= placeable()), poseAt(spot.point), spot);
        else if (placeable) placement.ghost.hide();
      },
      end(event) {
        setHeld(undefined);
        if (placeable) placement.ghost.hide();
        const spot = event && snappedSpotAt(editor, event);
        if (!spot) return;
        // Shortcuts should now act on the node that was dropped.
        editor.viewport.canvas.focus();
        attempt(editor, () => onDrop(spot));
      },
    });
  }

  const choose = (): void => attempt(editor, () => onChoose?.());
  const use = (event: MouseEvent | KeyboardEvent): void => attempt(editor, () => onUse(event));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') use(event);
    if (event.key !== ' ' || !onChoose) return;
    event.preventDefault();
    choose();
  }

  const showsIcon = props.hidesPicture || (!picture.canvas && !picture.problem);
  return (
    <div
      ref={tile}
      class="asset"
      role="option"
      aria-label={name}
      aria-selected={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      title={[path, picture.size, picture.problem ?? hint].filter(Boolean).join('\n')}
      onFocus={props.onFocus}
      onPointerDown={drag}
      onClick={choose}
      onDblClick={use}
      onKeyDown={onKeyDown}
    >
      <span class="asset-picture">{showsIcon ? <Icon name={icon} /> : <Thumbnail picture={picture} />}</span>
      {badge && !showsIcon && <Icon name={badge} />}
      {mark && (
        <span class="asset-mark badge" role="img" aria-label={mark.label} title={mark.label}>
          <Icon name={mark.icon} />
        </span>
      )}
      <span class="asset-name truncated">{name}</span>
      {held && (
        <span class="held" style={held}>
          {name}
        </span>
      )}
    </div>
  );
}
