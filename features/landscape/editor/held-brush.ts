import type { Node } from '../../../core/model/nodes/format';
import { NotNow } from '../../../kit/editor/commands/guards';
import type { Stroke } from '../../../kit/editor/tools/toolbox';
import type { Mirror } from '../../../viewer/mirror';
import { BrushStroke, type Brush, type Place } from '../model/brush';

/** A longer gap between events means that the tab was hidden. The brush does not catch up on it. */
const MAX_GAP_SECONDS = 2;

/** Feeds a stroke with the pointer's path and the passing time, and stores it when the button comes up. */
export class HeldBrush implements Stroke {
  /** Resolves once the host has the stroke, or it has been cancelled. */
  readonly done: Promise<void>;
  private readonly path: [place: Place | undefined, seconds: number][] = [];
  private state: 'held' | 'released' | 'cancelled' = 'held';
  private place: Place | undefined;
  private time: number;
  private seconds = 0;

  /** @param previous The last stroke, whose result this one builds on. */
  constructor(
    private readonly parts: { mirror: Mirror; node: Node; brush: Brush },
    private readonly placeOf: (event: PointerEvent) => Place | undefined,
    press: PointerEvent,
    previous: Promise<unknown>,
  ) {
    this.time = press.timeStamp;
    this.move(press);
    this.done = previous.then(() => this.run());
  }

  move(event: PointerEvent): void {
    // A slow page gets one pointer event per frame, with the rest of the path in its coalesced events.
    const events = event.getCoalescedEvents?.() ?? [];
    for (const each of events.length ? events : [event]) {
      this.place = this.placeOf(each);
      this.note(each.timeStamp);
    }
  }

  finish({ timeStamp }: PointerEvent): void {
    this.note(timeStamp);
    this.state = 'released';
  }

  cancel(): void {
    this.state = 'cancelled';
  }

  private note(time: number): void {
    this.seconds += Math.min(Math.max(time - this.time, 0) / 1000, MAX_GAP_SECONDS);
    this.time = Math.max(time, this.time);
    this.path.push([this.place, this.seconds]);
  }

  private async run(): Promise<void> {
    const { mirror, node, brush } = this.parts;
    mirror.preview();
    const stroke = new BrushStroke(node, brush);
    while (this.state !== 'cancelled') {
      if (stroke.isTakenBack) throw new NotNow('The file changed during that stroke, so it was not made.');
      const effects = this.path.splice(0).flatMap((sample) => stroke.advance(...sample));
      mirror.previewStep(stroke, effects);
      if (this.state === 'released') return void (await mirror.edit(stroke.intent()));
      await new Promise(requestAnimationFrame);
      if (this.state === 'held') this.note(performance.now());
    }
    mirror.preview();
  }
}
