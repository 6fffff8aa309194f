// The bundled language server. It reads files and runs none of them.
import { spawn, type ChildProcess } from 'node:child_process';
import path from 'node:path';
import * as lsp from 'vscode-languageserver-protocol/node';
import { endWithParent } from '../../../core/node/reaper';

const IDLE_MILLISECONDS = 60_000;
const MAX_CRASHES = 3;

/** These rules are only warnings: working scripts trigger them, mostly by not testing a lookup for `None`. */
// prettier-ignore
const ONLY_WARNINGS = [
  'reportOptionalMemberAccess', 'reportOptionalSubscript', 'reportOptionalCall', 'reportOptionalIterable',
  'reportOptionalOperand', 'reportOptionalContextManager', 'reportPossiblyUnboundVariable', 'reportMissingImports',
];

const MARKDOWN = [lsp.MarkupKind.Markdown];
/** Pull diagnostics are left out, because the server would then stop pushing them. */
const CAPABILITIES: lsp.ClientCapabilities = {
  workspace: { configuration: true },
  textDocument: {
    completion: { completionItem: { documentationFormat: MARKDOWN } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    hover: { contentFormat: MARKDOWN },
    signatureHelp: {
      signatureInformation: {
        documentationFormat: MARKDOWN,
        activeParameterSupport: true,
        parameterInformation: { labelOffsetSupport: true },
      },
    },
  },
};

interface Server {
  child: ChildProcess;
  connection: lsp.ProtocolConnection;
  /** Messages go out in order, after the handshake. */
  queue: Promise<unknown>;
}

export interface PyrightListener {
  diagnosed(uri: string, diagnostics: lsp.Diagnostic[]): void;
  /** It has crashed too often to be started again. */
  gaveUp(): void;
}

/** Starts with its first document, and ends a while after its last. */
export class Pyright {
  private server: Server | undefined;
  private readonly texts = new Map<string, string>();
  private packages: string[] = [];
  private version = 0;
  private crashes = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  /** @param folder In the folder of the built files. Holds `pyright` and `library/threepp`. */
  constructor(
    private readonly folder: string,
    private readonly listener: PyrightListener,
  ) {}

  setText(uri: string, text: string): void {
    const before = this.texts.get(uri);
    if (before === text) return;
    this.texts.set(uri, text);
    clearTimeout(this.idleTimer);
    if (!this.server) return this.start();
    if (before === undefined) return this.sendOpen(uri, text);
    const textDocument = { uri, version: ++this.version };
    this.notify(lsp.DidChangeTextDocumentNotification.method, { textDocument, contentChanges: [{ text }] });
  }

  close(uri: string): void {
    if (!this.texts.delete(uri)) return;
    this.notify(lsp.DidCloseTextDocumentNotification.method, { textDocument: { uri } });
    if (!this.texts.size) this.idleTimer = setTimeout(() => this.dispose(), IDLE_MILLISECONDS);
  }

  /** Sets the zip archives that imports may come from. */
  setPackages(paths: string[]): void {
    if (paths.join() === this.packages.join()) return;
    this.packages = paths;
    this.lookForImportsAgain();
  }

  /** The server remembers which imports it did not find, until its settings change. */
  lookForImportsAgain(): void {
    this.notify(lsp.DidChangeConfigurationNotification.method, { settings: null });
  }

  /** Gives nothing if the server is gone, or has dropped the request for a newer one. */
  async request<R>(method: string, params: object): Promise<R | undefined> {
    const { server } = this;
    const answer = server?.queue.then(() => server.connection.sendRequest<R | null>(method, params));
    return (await answer?.catch(() => undefined)) ?? undefined;
  }

  dispose(): void {
    const { server } = this;
    this.server = undefined;
    clearTimeout(this.idleTimer);
    server?.connection.dispose();
    server?.child.kill();
  }

  private start(): void {
    if (this.crashes >= MAX_CRASHES) return;
    // With a PATH it would run the first Python there, and offer packages that Play does not have.
    const kept = Object.entries(process.env).filter(([name]) => !/^(path|python.*|node_options)$/i.test(name));
    const child = spawn(process.execPath, [path.join(this.folder, 'pyright', 'langserver.index.js'), '--stdio'], {
      cwd: this.folder,
      env: { ...Object.fromEntries(kept), PATH: '', ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    endWithParent(child, path.dirname(this.folder));
    const connection = lsp.createProtocolConnection(child.stdout, child.stdin);
    connection.onRequest(lsp.ConfigurationRequest.type, ({ items }) =>
      items.map(({ section }) => this.settings(section)),
    );
    connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
      this.listener.diagnosed(uri, diagnostics);
    });
    connection.listen();
    // With no workspace, one set of settings covers every file, and no project's own configuration is read.
    const hello = { processId: process.pid, rootUri: null, capabilities: CAPABILITIES };
    const queue = connection.sendRequest(lsp.InitializeRequest.type, hello);
    const server = (this.server = { child, connection, queue });
    const restart = (): void => {
      if (this.server !== server) return;
      this.dispose();
      if (++this.crashes >= MAX_CRASHES) this.listener.gaveUp();
      else if (this.texts.size) this.start();
    };
    child.on('error', restart).on('exit', restart);
    this.notify(lsp.InitializedNotification.method, {});
    this.lookForImportsAgain();
    for (const [uri, text] of this.texts) this.sendOpen(uri, text);
  }

  private settings(section: string | undefined): object {
    const analysis = {
      extraPaths: [path.join(this.folder, 'library'), ...this.packages],
      autoImportCompletions: false,
      diagnosticSeverityOverrides: {
        ...Object.fromEntries(ONLY_WARNINGS.map((rule) => [rule, 'warning'])),
        reportMissingModuleSource: 'none',
      },
    };
    return section === 'python.analysis' ? analysis : section === 'python' ? { analysis } : {};
  }

  private sendOpen(uri: string, text: string): void {
    const textDocument = { uri, text, languageId: 'python', version: ++this.version };
    this.notify(lsp.DidOpenTextDocumentNotification.method, { textDocument });
  }

  private notify(method: string, params: object): void {
    const { server } = this;
    // A write fails only when the process has ended, which `restart` hears of.
    if (server)
      server.queue = server.queue.then(() => server.connection.sendNotification(method, params)).catch(() => {});
  }
}
