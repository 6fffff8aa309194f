import { number, toggle } from '../../core/model/components/fields';
import type { Format } from '../../core/model/nodes/format';
import type { Pose } from '../../core/model/nodes/transform';
import { attempt } from '../../kit/editor/commands';
import { present } from '../../kit/editor/commands/placing';
import type { Editor } from '../../kit/editor/editor';
import { groundAt, targetAt } from '../../kit/editor/ground';
import { showDock } from '../../kit/editor/state/preferences';
import { poseAt, randomYaw } from '../../kit/editor/tools/placement';
import { ToolOptions } from '../../kit/editor/tools/tool-options';
import type { ViewportTool } from '../../kit/editor/tools/toolbox';

export const ALIGN = toggle({ label: 'Follow slope', default: false });

/** What Place and Scatter share: they open Assets while nothing is chosen, and free the ghost when they end. */
export function placing(editor: Editor) {
  const { placement, preferences } = editor;
  return {
    isOffered: ({ kind }: Format): boolean => kind !== 'scene' || placement.chosen.value !== undefined,
    begin(): void {
      const chosen = placement.chosen.peek();
      if (chosen) placement.ghost.show(chosen.content, []);
      else showDock(preferences, 'assets');
    },
    end: (): void => placement.ghost.clear(),
  };
}

export function hintFor({ placement }: Editor, hint: (name: string) => string): string {
  const name = placement.chosen.value?.name;
  return name === undefined ? 'Click a model or a prefab in Assets or Packs.' : hint(name);
}

export function placeTool(editor: Editor): ViewportTool {
  const { placement, gizmo } = editor;
  const options = new ToolOptions('placeTool', {
    isRandom: toggle({ label: 'Random yaw', default: false }),
    yaw: number({ label: 'Yaw', default: 0, unit: '°', step: 15, shown: ({ isRandom }) => !isRandom }),
    scale: number({ label: 'Scale', default: 1, min: 0.001, step: 0.05 }),
    aligns: ALIGN,
  });
  // The random yaw is picked in advance, so that the ghost shows what the click will place.
  let drawnYaw = randomYaw();
  let last: PointerEvent | undefined;

  function poseFor(event: PointerEvent): Pose | undefined {
    const { isRandom, yaw, scale, aligns } = options.values;
    const [point, up] = [groundAt(editor, event), aligns ? targetAt(editor, event).hit?.normal : undefined];
    return point && poseAt(point, isRandom ? drawnYaw : yaw, scale, up);
  }

  function hover(event?: PointerEvent): void {
    const chosen = placement.chosen.peek();
    const pose = (last = event) && chosen && poseFor(event);
    if (pose) placement.preview(chosen, pose, targetAt(editor, event));
    else placement.ghost.hide();
  }

  return {
    ...placing(editor),
    id: 'place',
    label: 'Place Tool',
    icon: 'location',
    shortcut: 'P',
    options,
    get hint() {
      const shift = editor.preferences.snap.value === 'grid' ? 'frees it' : 'snaps it';
      return hintFor(editor, (name) => `Click to place ${name}. Shift ${shift}. [ and ] turn it, { and } by 90°.`);
    },
    hover,
    press: () => ({
      move: hover,
      finish(event) {
        const [chosen, pose, target] = [placement.chosen.peek(), poseFor(event), targetAt(editor, event)];
        if (chosen && pose)
          attempt(editor, async () => present(editor, await placement.placeOne(chosen, pose, target)));
        drawnYaw = randomYaw();
        placement.ghost.hide();
      },
    }),
    key({ key, ctrlKey, metaKey, altKey }) {
      const { rotate } = gizmo.steps.peek();
      // With Shift held for snapping, the same keys give braces.
      const steps = { '[': rotate, ']': -rotate, '{': 90, '}': -90 };
      // Many keyboards type a bracket with AltGr, which counts as both Control and Alt.
      const step = metaKey || (ctrlKey && !altKey) ? undefined : steps[key as keyof typeof steps];
      if (step === undefined) return false;
      if (options.values.isRandom) drawnYaw += step;
      else options.set('yaw', (options.values.yaw + step) % 360);
      hover(last);
      return true;
    },
  };
}
