import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { Backups } from '../../extension/backup';
import { write } from './editors';

suite('A backup', () => {
  test('of format 1 is read from wherever VS Code remembers it, with its edit and the version that it was made on', async () => {
    const { extensionUri } = vscode.extensions.getExtension('scenewright.scenewright');
    const stored = vscode.Uri.joinPath(extensionUri, 'test/fixtures/format-1/backup/tumble.backup');
    const uri = vscode.Uri.file(write('tumble.scene.json', ''));
    const backups = new Backups({ storageUri: vscode.Uri.joinPath(uri, '..') });
    const { bytes, base } = await backups.read({ uri, viewType: 'scenewright.editor' }, stored.toString());
    const ball = JSON.parse(Buffer.from(bytes).toString()).object.children.find(({ name }) => name === 'Ball');
    assert.deepEqual(
      [ball.matrix[13], base],
      [41.5, '8eca35ac92eba1e579027f11d2f35393c9d2736b88768d96e054c571add1b95e'],
    );
  });
});
