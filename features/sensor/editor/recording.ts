import { signal } from '@preact/signals';
import type { WrittenFile } from '../../../core/runtime/context/protocol';
import type { Rows } from '../../../core/runtime/context/rows';
import { call } from '../../../kit/editor/state/host';
import type { Log } from '../../../kit/editor/state/log';

/** Sends the sensors' rows to the host, which gives each recording a folder of its own. */
export class Recording {
  /** It stays on from one Play to the next. */
  readonly isOn = signal(false);
  /** The latest recording's, as the user would name it. */
  readonly folder = signal<string | undefined>(undefined);

  constructor(private readonly log: Log) {}

  /** For the files that the scripts of one run have written. */
  fileReceiver(): (file: WrittenFile) => void {
    const run = crypto.randomUUID();
    return (file) =>
      void call('keepWrittenFile', run, file).then((folder) =>
        this.log.add(
          folder
            ? { level: 'info', text: `A script's ${file.link} is in ${folder}.` }
            : { level: 'error', text: `A script's ${file.link} could not be kept.` },
        ),
      );
  }

  /** For one run. */
  receiver(): (rows: Rows) => void {
    const [run, told] = [crypto.randomUUID(), new Set<string>()];
    return (rows) =>
      void call('record', `${run}/${rows.take}`, rows).then((folder) => {
        this.folder.value = folder;
        if (!folder) return void (this.isOn.value = false);
        if (!told.has(folder)) this.log.add({ level: 'info', text: `Recording the sensors to ${folder}.` });
        told.add(folder);
      });
  }
}
