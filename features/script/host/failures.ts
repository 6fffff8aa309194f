import { normalPath } from '../../../core/model/files/assets';
import type { SceneDocument } from '../../../kit/host/scene-document';
import type { ScriptFailure } from '../model/calls';
import { committedSource } from '../model/sources';
import type { Subject } from './analysis';

/** Where scripts failed in each scene's last Play. */
export class Failures {
  private readonly byScene = new WeakMap<SceneDocument, ScriptFailure[]>();

  set(document: SceneDocument, failures: ScriptFailure[]): void {
    const earlier = new Map(this.byScene.get(document)?.map((failure) => [failure.id, failure]));
    this.byScene.set(
      document,
      failures.map((failure) => earlier.get(failure.id) ?? failure),
    );
  }

  /** A line number means nothing in another text, so a failure shows only until its source is edited. */
  in({ scenes, node, link, role, text }: Subject): ScriptFailure[] {
    const isHere = ({ path, node: failed, isGenerator }: ScriptFailure): boolean =>
      path
        ? normalPath(path) === normalPath(link ?? '')
        : failed === node && role === (isGenerator ? 'generator' : 'script');
    return scenes
      .flatMap((scene) => this.byScene.get(scene) ?? [])
      .filter((failure) => isHere(failure) && committedSource((failure.played ??= text)) === committedSource(text));
  }
}
