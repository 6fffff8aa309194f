import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import { resolveLink } from '../../kit/host/workspace-files';

suite('An absolute link', () => {
  test('leads where the system says, from a disk or from a network share', () => {
    for (const folder of [path.resolve('/levels'), '//server/share/levels']) {
      for (const link of [path.resolve('/models/oak.glb'), '/models/oak.glb', '//other/share/oak.glb']) {
        const found = resolveLink(link, vscode.Uri.file(`${folder}/a.scene.json`));
        assert.equal(found.toString(), vscode.Uri.file(path.resolve(folder, link)).toString());
      }
    }
  });

  test('stays in the file system of a virtual workspace', () => {
    const found = resolveLink('/models/oak.glb', vscode.Uri.parse('memory://project/levels/a.scene.json'));
    assert.equal(found.toString(), 'memory://project/models/oak.glb');
  });
});
