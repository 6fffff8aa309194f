// A folder holds the recording of one run. An empty marker file has the run's id, so that its shards can share the folder.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../core/errors';
import { prepareRecording, recordingTo, RowWriter } from '../../core/node/recording';
import { isRecordingName, type Rows } from '../../core/runtime/context/rows';
import { RECORDING_HEADERS } from './extension-points';

const MARK = '.scenewright-run-';
const EPISODE = /^episode_\d+$/;
const MAX_HEADER_BYTES = 128;

export const episodeFolderName = (episode: number): string => `episode_${String(episode).padStart(3, '0')}`;

export class RecordFolder {
  private readonly mark: string;
  private isClaimed = false;

  /** Refuses a folder that cannot be written, or that holds another run. */
  constructor(
    private readonly folder: string,
    runId: string,
  ) {
    this.mark = MARK + runId;
    prepareRecording(folder);
    recordingTo(folder, () => {
      // Removes stale markers, which `rm DIR/*` leaves behind.
      for (const name of this.requireNoOtherRun()) fs.rmSync(path.join(folder, name), { force: true });
    });
  }

  /** @param subfolder Absent for a run of one episode. */
  writerFor(subfolder = ''): (rows: Rows) => void {
    const writer = new RowWriter(path.join(this.folder, subfolder));
    return (rows) => {
      if (!this.isClaimed) recordingTo(this.folder, () => this.claim());
      writer.write(rows);
    };
  }

  /** Marks first and looks afterwards, so that of two runs that begin together at least one sees the other. */
  private claim(): void {
    this.requireNoOtherRun();
    const file = path.join(this.folder, this.mark);
    const wasMarked = fs.existsSync(file);
    if (!wasMarked) fs.writeFileSync(file, '');
    if (this.otherMarks(fs.readdirSync(this.folder)).length) {
      if (!wasMarked) fs.rmSync(file, { force: true });
      throw this.refusal();
    }
    this.isClaimed = true;
  }

  /** @returns The marks of other runs, of which no rows are here. */
  private requireNoOtherRun(): string[] {
    const names = fs.readdirSync(this.folder);
    const others = this.otherMarks(names);
    const isOurs = !others.length && fs.existsSync(path.join(this.folder, this.mark));
    if (!isOurs && names.some((name) => isRecorded(path.join(this.folder, name)))) throw this.refusal();
    return others;
  }

  private otherMarks(names: string[]): string[] {
    return names.filter((name) => name.startsWith(MARK) && name !== this.mark);
  }

  private refusal(): UserError {
    return new UserError(
      `${this.folder} holds the recording of another run, which was left as it is. Choose another folder, or empty that one.`,
    );
  }
}

/** Whether this is an episode's folder or a sensor's file. The user's own files may lie beside a recording. */
function isRecorded(file: string): boolean {
  const [name, stats] = [path.basename(file), fs.statSync(file, { throwIfNoEntry: false })];
  if (stats?.isDirectory()) return EPISODE.test(name) && fs.readdirSync(file).some(isRecordingName);
  if (!stats?.isFile() || !isRecordingName(name)) return false;
  const [descriptor, start] = [fs.openSync(file, 'r'), Buffer.alloc(MAX_HEADER_BYTES)];
  try {
    const [header = ''] = start.toString('utf8', 0, fs.readSync(descriptor, start)).split('\n');
    return RECORDING_HEADERS.all.some((matches) => matches(header));
  } finally {
    fs.closeSync(descriptor);
  }
}
