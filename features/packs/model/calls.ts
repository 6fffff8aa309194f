import type { JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import type { Pose } from '../../../core/model/nodes/transform';
import type { PackItem, PackListing } from './pack';

/** What a page may ask of the host's pack library. Only a call that says so uses the network. */
export interface PackCalls {
  listPacks(): PackListing;
  /** The items of a pack that is available offline, or its first `most`. */
  packItems(pack: string, most: number | null): PackItem[];
  /** With what its item.json says. Nothing, and no message, if it is not available offline. */
  packItem(pack: string, item: string): PackItem | undefined;
  /** An item's thumbnail, or with null the cover. */
  packPicture(pack: string, item: string | null, mayDownload: boolean): Uint8Array | undefined;
  /** HTML, which must not be trusted. */
  packAttribution(pack: string): Uint8Array | undefined;
  /** Downloads a pack's list, or installs its zip. */
  fetchPack(pack: string): boolean;
  /** Downloads an index, and adds it to the settings. */
  fetchPackSource(url: string): boolean;
  removePackSource(url: string): void;
  /** @returns The pack's id. */
  importPack(link: string): string | undefined;
  removePack(pack: string): void;
  openAddress(url: string): void;
  /** Downloads what the item needs. @returns Its link, and its `packRef`. */
  fetchPackItem(pack: string, item: string): { link: string; packRef: JsonObject } | undefined;
  /** A ball that wears the material, as a scene file. */
  packMaterial(pack: string, item: string): JsonObject | undefined;
  placePackItem(pack: string, item: string, poses: Pose[]): Handle[];
  /** Copies a sound to beside the document. @returns Its link. */
  copyPackSound(pack: string, item: string): string | undefined;
  /** Copies a texture into the project's `texturesDir`. @returns Its `textureRef`. */
  copyPackTexture(pack: string, item: string): string | undefined;
  writeCredits(): void;
}

declare module '../../../protocol/editor' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface HostCalls extends PackCalls {}
}
