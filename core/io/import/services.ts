import type { DecoderModule } from 'draco3dgltf';
import type { AssetSource } from '../../model/files/assets';

/** The part of the Basis Universal transcoder that we use. */
interface BasisModule {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => {
    isValid(): boolean;
    getWidth(): number;
    getHeight(): number;
    startTranscoding(): boolean;
    transcodeImage(into: Uint8Array, ...levelLayerFaceFormatAndChannels: number[]): boolean;
    close(): void;
    delete(): void;
  };
}

/** WebAssembly decoders, each loaded on first use. */
export interface Codecs {
  draco(): Promise<DecoderModule>;
  basis(): Promise<BasisModule>;
}

/** What an import or an export needs from its caller. */
export interface ConvertServices {
  assets: AssetSource;
  codecs: Codecs;
  /** Something is left out or changed, and the work goes on. */
  warn: (message: string) => void;
  progress: (message: string) => void;
  /** `link` if the model is read to draw a link to it, and not to be embedded. */
  purpose?: 'link';
  /** Whether the caller goes on to embed the model of a scene's link. */
  embeds?: (link: string) => boolean;
}

/** The model being imported. */
export interface ModelFile extends ConvertServices {
  path: string;
  /** The file's name without its folder and extension. */
  stem: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const MAX_WARNINGS = 50;
const MAX_WARNING_LENGTH = 400;

/** Each warning once, and few enough to read. */
export class Warnings {
  private readonly messages = new Set<string>();

  add(message: string): void {
    this.messages.add(message.length > MAX_WARNING_LENGTH ? `${message.slice(0, MAX_WARNING_LENGTH)}…` : message);
  }

  list(): string[] {
    const more = this.messages.size - MAX_WARNINGS;
    return [...[...this.messages].slice(0, MAX_WARNINGS), ...(more > 0 ? [`There are ${more} more warnings.`] : [])];
  }
}

/** One of three.js's messages, without the name of the class that it came from. */
export function plainMessage(message: string): string {
  return message.replace(/^((THREE\.)+[\w.()]+|\w+Loader):\s*/, '');
}
