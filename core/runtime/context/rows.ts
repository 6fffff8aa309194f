// A recording, as it leaves the player.

/** Whole lines for the end of one file. */
export interface Rows {
  file: string;
  text: string;
  /** They start the file, with its header. */
  isFirst: boolean;
  /** Counts a run's recordings from 0, where it is switched off and on again. */
  take: number;
}

/** It names a file in the recording's folder, and can lead nowhere else. */
export const isRecordingName = (file: string): boolean => /^[\w.-]+\.csv$/.test(file);
