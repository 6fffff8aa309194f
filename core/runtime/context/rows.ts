// The batches in which the player sends a recording's CSV files to its front end.

/** Whole lines for the end of one file. */
export interface Rows {
  file: string;
  text: string;
  /** Whether this batch starts the file, and so has its header. */
  isFirst: boolean;
  /** Counts a run's recordings from 0, where it is switched off and on again. */
  take: number;
}

/** Whether this is a plain CSV file name, which cannot lead out of the recording's folder. */
export const isRecordingName = (file: string): boolean => /^[\w.-]+\.csv$/.test(file);
