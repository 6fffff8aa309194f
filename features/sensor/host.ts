import * as vscode from 'vscode';
import { defineFeature } from '../../core/facet';
import { RowWriter } from '../../core/node/recording';
import { HOST_CALLS } from '../../kit/host/extension-points';
import { newRecordingFolder } from '../../kit/host/recordings';

export default defineFeature(
  HOST_CALLS.of([
    ({ document }) => {
      /** Undefined for a recording that has failed, so that the failure is reported once. */
      const writers = new Map<string, RowWriter | undefined>();
      return {
        record(recording, rows) {
          try {
            const writer = writers.has(recording)
              ? writers.get(recording)
              : new RowWriter(newRecordingFolder(document.uri));
            writer?.write(rows);
            writers.set(recording, writer);
            return writer && vscode.workspace.asRelativePath(writer.folder);
          } catch (error) {
            writers.set(recording, undefined);
            throw error;
          }
        },
      };
    },
  ]),
);
