// The page that `kit/cli/studio` runs in a browser: the editor's viewport, with no panels and no VS Code.
import { remoteAssets } from '../../core/model/files/remote-assets';
import { connect } from '../../core/rpc';
import { modelConverter } from '../../core/scene/models/converted';
import { Selection } from '../../kit/editor/state/selection';
import { Follower } from '../../kit/editor/tools/follower';
import { ownViewpoint } from '../../kit/editor/tools/viewpoint';
import type { PlayedFrame, StudioCalls, StudioMessage } from '../../protocol/studio';
import { fromWire, toWire } from '../../protocol/wire';
import '../../registry/view';
import { overviewOf } from '../../viewer/camera-rules';
import { decodeImage } from '../../viewer/images';
import { Mirror } from '../../viewer/mirror';
import { StillViewport } from './still-viewport';

/** The browser's binding to the process that started it. */
declare const tellStudio: (text: string) => void;

const tell = (message: StudioMessage): void => tellStudio(toWire(message));
const assets = remoteAssets((packet) => tell({ type: 'asset', packet }));
const warnings = new Set<string>();
const warn = (text: string): void => void warnings.add(text);
const mirror = new Mirror();
const services = { assets, decodeImage, warn, convertModel: modelConverter(assets) };
// With its helpers on, the viewport lends a light to a scene that has none. It draws no helper in a photograph.
const viewport = new StillViewport(mirror, services);
const { orbit, view } = viewport;
const selection = new Selection(mirror);
const follower = new Follower(viewport, selection.node);
const firstViewpoint = orbit.viewpoint;

function show({ dt, changes }: PlayedFrame): void {
  view.showPlayed(changes);
  viewport.moveCamera(dt);
}

const calls: StudioCalls = {
  async load(utf8, handles, size) {
    warnings.clear();
    await viewport.setSize(size);
    mirror.open(utf8, handles);
    await view.loaded();
    const format = mirror.format.peek()!;
    const viewpoint = ownViewpoint(format, { selection, follower, log: { warnOnce: warn } });
    calls.aim(viewpoint ?? firstViewpoint);
    if (!viewpoint) orbit.frame(overviewOf(format, view), false);
    viewport.moveCamera(0);
    return [...warnings];
  },
  advance: (frames) => frames.forEach(show),
  aim(viewpoint) {
    orbit.viewpoint = viewpoint;
    orbit.advance(0);
  },
  async photograph() {
    // A script may have asked for an image.
    await view.loaded();
    return viewport.photograph();
  },
  timeFrame(frame) {
    const start = performance.now();
    if (frame) show(frame);
    viewport.drawNow();
    return performance.now() - start;
  },
  device: () => viewport.device(),
};

const receivers = { asset: assets, call: connect((packet) => tell({ type: 'call', packet }), calls) };
const pieces: string[] = [];
Object.assign(globalThis, {
  hearStudio(piece: string, isLast: boolean): void {
    pieces.push(piece);
    if (!isLast) return;
    const { type, packet } = fromWire<StudioMessage>(pieces.splice(0).join(''));
    void receivers[type].receive(packet);
  },
});
