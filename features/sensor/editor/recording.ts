import { signal } from '@preact/signals';
import type { Tick } from '../../../core/runtime/context/protocol';
import { Supervisor } from '../../../core/runtime/supervisor';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import type { PlayHooks } from '../../../viewer/extension-points';

/** Sends the sensors' rows to the host, which gives each recording a folder of its own. */
export class Recording implements PlayHooks {
  /** It stays on from one Play to the next. */
  readonly isOn = signal(false);
  /** The latest recording's folder, as it is shown to the user. */
  readonly folder = signal<string | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  tick(): Partial<Tick> {
    return { records: this.isOn.peek() };
  }

  connect(player: Supervisor): void {
    const [run, told] = [crypto.randomUUID(), new Set<string>()];
    player.onRows = (rows) =>
      void call('record', `${run}/${rows.take}`, rows).then((folder) => {
        this.folder.value = folder;
        if (!folder) return void (this.isOn.value = false);
        if (!told.has(folder)) this.editor.log.add({ level: 'info', text: `Recording the sensors to ${folder}.` });
        told.add(folder);
      });
  }
}
