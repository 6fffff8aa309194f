import * as vscode from 'vscode';
import { openStored } from '../../../core/archive/open';
import { asString } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { ExpandedFile } from '../../../core/prefabs/expanded-file';
import { showNotes } from '../../../kit/host/messages';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { allTabs, hasTextTab } from '../../../kit/host/text-view';
import { assetsOf, isReadOnly, movedUri, nameOf, readIfPresent } from '../../../kit/host/workspace-files';
import { jsonEntryIntent, jsonEntryText } from '../model/json-entries';
import { NodeAddresses } from '../model/node-address';
import { committedSource, type SourceKey } from '../model/sources';
import { showBeside, type OpenScenes } from './open-scenes';
import { isSourceKey, jsonEntryOf, placeIn, scriptUri, type SourcePlace, type TabKey } from './script-uri';

const STATE_KEY = 'scriptTabs';
const KEEP_TEXT = 'Your text is still in this tab, and Save As can keep it in a file.';

/** A tab's persisted text. It outlives the node, the open scene and the window. */
interface TabState extends SourcePlace {
  text: string;
  modified: number;
}

interface Binding {
  kept: TabState;
  /** While the scene is open. The node may be deleted, and come back by Undo. */
  live?: { document: SceneDocument; node: Handle };
}

type SavedSource = { document: SceneDocument; node: Handle; key: SourceKey; source: string };

/** Ties each Python or JSON tab to the userData entry that it edits. */
export class ScriptTabs {
  private readonly bindings = new Map<string, Binding>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly saved = new vscode.EventEmitter<SavedSource>();
  readonly onDidChange = this.changed.event;
  /** After a tab's save has become a scene edit, or has found the scene as it asks. */
  readonly onDidSaveSource = this.saved.event;

  constructor(
    private readonly scenes: OpenScenes,
    private readonly state: vscode.Memento,
  ) {
    for (const [uri, kept] of state.get<[string, TabState][]>(STATE_KEY, [])) this.bindings.set(uri, { kept });
    scenes.onDidChange(({ document, isNew }) => this.follow(document, isNew));
    scenes.onDidClose((document) => {
      for (const binding of this.bindings.values()) if (binding.live?.document === document) binding.live = undefined;
    });
  }

  /** Shows a node's source beside its viewport. `line` counts from 1. */
  async open(document: SceneDocument, node: Handle, key: TabKey, line?: number): Promise<vscode.TextEditor> {
    const editor = await showBeside(document, this.uriOf(document, node, key), line);
    this.remember();
    return editor;
  }

  /** The URI of a source. An open tab keeps its URI when the node is renamed. */
  uriOf(document: SceneDocument, handle: Handle, key: TabKey): vscode.Uri {
    const { format } = document;
    if (!format) throw new UserError('The file cannot be read just now.');
    for (const [uri, { live, kept }] of this.bindings) {
      const isSame = live?.document === document && live.node === handle && kept.key === key;
      if (isSame && hasTextTab(vscode.Uri.parse(uri))) return vscode.Uri.parse(uri);
    }
    const node = nodeFor(format, handle);
    const place = { scene: document.uri.toString(), address: this.scenes.addressesOf(document)!.of(node), key };
    for (let copy = 0; ; copy++) {
      const uri = scriptUri(place, labelOf(format, node), copy);
      const taken = this.bindings.get(uri.toString());
      if (!taken || (taken.live?.document === document && taken.live.node === handle)) return uri;
    }
  }

  /** The scene of a tab, if both are open. */
  sceneOf(uri: vscode.Uri): SceneDocument | undefined {
    return this.bindings.get(uri.toString())?.live?.document;
  }

  /** The text of each inline script that has unsaved changes, as a save would store it. */
  async unsavedScripts(document: SceneDocument): Promise<[Handle, string][]> {
    const drafts: [Handle, string][] = [];
    for (const [node, uri] of this.unsavedTabs(document, 'scriptSource')) {
      const text = (await vscode.workspace.openTextDocument(uri)).getText();
      drafts.push([node, text.trim() ? committedSource(text) : '']);
    }
    return drafts;
  }

  async read(uri: vscode.Uri): Promise<{ text: string; modified: number; isReadOnly: boolean }> {
    const { kept } = await this.bindingOf(uri);
    return { ...kept, isReadOnly: isReadOnly(vscode.Uri.parse(kept.scene)) };
  }

  async write(uri: vscode.Uri, text: string): Promise<void> {
    const binding = await this.bindingOf(uri);
    const { key, text: expected } = binding.kept;
    const scene = vscode.Uri.parse(binding.kept.scene);
    const document = await this.scenes.reopen(scene);
    if (!document?.format) throw new UserError(`${nameOf(scene)} is gone or cannot be read. ${KEEP_TEXT}`);
    const node = nodeOf(binding);
    if (!node)
      throw new UserError(`Its node is no longer in ${document.name}. Undo there may bring it back. ${KEEP_TEXT}`);
    if (![expected, committedSource(text)].includes(binding.kept.text))
      throw new UserError(`${document.name} was closed, and now holds another version. Save again to replace that.`);
    if (!isSourceKey(key)) return void document.edit([jsonEntryIntent(document.format, node, jsonEntryOf(key), text)]);
    showNotes(document.edit([{ kind: 'source', node: node.handle, key, source: text }]).notes);
    this.saved.fire({ document, node: node.handle, key, source: binding.kept.text });
  }

  /** Tabs go with a scene that is saved under a new name or moved, alone or with its folder. */
  sceneMoved(from: vscode.Uri, to: vscode.Uri): void {
    for (const binding of this.bindings.values()) {
      const scene = movedUri(vscode.Uri.parse(binding.kept.scene), from, to);
      if (!scene) continue;
      binding.kept.scene = scene.toString();
      binding.live = undefined;
    }
    for (const document of this.scenes.all) this.follow(document, false);
    this.remember();
  }

  /** Call it once VS Code has closed the text document. */
  forget(uri: vscode.Uri): void {
    if (!hasTextTab(uri) && this.bindings.delete(uri.toString())) this.remember();
  }

  /** The tabs of a scene's scripts or generators that have unsaved changes, by node. */
  unsavedTabs(document: SceneDocument, key: SourceKey): Map<Handle, vscode.Uri> {
    const tabs = allTabs().flatMap(({ input, isDirty }) => {
      if (!isDirty || !(input instanceof vscode.TabInputText)) return [];
      const { live, kept } = this.bindings.get(input.uri.toString()) ?? {};
      return live?.document === document && kept?.key === key ? [[live.node, input.uri] as const] : [];
    });
    return new Map(tabs);
  }

  private async bindingOf(uri: vscode.Uri): Promise<Binding> {
    const known = this.bindings.get(uri.toString());
    if (known) return known;
    const place = placeIn(uri);
    const scene = vscode.Uri.parse(place.scene);
    const document = this.scenes.find(scene);
    const bytes = document || scene.scheme === 'untitled' ? undefined : await readIfPresent(scene);
    const format = bytes
      ? (await ExpandedFile.open(await openStored(bytes), assetsOf(scene))).format
      : document?.format;
    const node = format && new NodeAddresses(format).find(place.address);
    if (!node) throw vscode.FileSystemError.FileNotFound(uri);
    const binding = this.bindings.get(uri.toString()) ?? {
      kept: { ...place, text: textOf(format, node, place.key), modified: Date.now() },
      live: document && { document, node: node.handle },
    };
    this.bindings.set(uri.toString(), binding);
    // The scene may have opened while its file was read.
    const opened = document ? undefined : this.scenes.find(scene);
    if (opened) this.follow(opened, false);
    return binding;
  }

  /** @param isNew The document was just loaded, so a missing handle does not mean a deleted node. */
  private follow(document: SceneDocument, isNew: boolean): void {
    const scene = document.uri.toString();
    for (const [uri, binding] of this.bindings) {
      const { kept, live } = binding;
      const addresses = kept.scene === scene && this.scenes.addressesOf(document);
      if (!addresses) continue;
      const node = nodeOf(binding) ?? (isNew || !live ? addresses.find(kept.address) : undefined);
      if (!node) continue;
      binding.live = { document, node: node.handle };
      const [address, text] = [addresses.of(node), textOf(document.format!, node, kept.key)];
      if (text === kept.text && JSON.stringify(address) === JSON.stringify(kept.address)) continue;
      // VS Code ignores a change that does not raise the time.
      const modified = text === kept.text ? kept.modified : Math.max(Date.now(), kept.modified + 1);
      binding.kept = { ...kept, address, text, modified };
      if (text !== kept.text) this.changed.fire(vscode.Uri.parse(uri));
      this.remember();
    }
  }

  private remember(): void {
    const open = [...this.bindings].flatMap(([uri, { kept }]) =>
      hasTextTab(vscode.Uri.parse(uri)) ? [[uri, kept]] : [],
    );
    void this.state.update(STATE_KEY, open);
  }
}

function textOf(format: Format, node: Node, key: TabKey): string {
  return isSourceKey(key) ? asString(format.entryOf(node, key)) : jsonEntryText(format, node, jsonEntryOf(key));
}

const nodeOf = ({ live }: Binding): Node | undefined => live?.document.format?.tree.find(live.node);
