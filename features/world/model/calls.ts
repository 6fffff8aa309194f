// What the feature's page and host say to each other.
import type { Handle } from '../../../core/document/record-tree';

declare module '../../../protocol/editor' {
  interface HostCalls {
    modelRefOf(link: string): string;
    textureRefOf(link: string): string;
    makePrefab(nodes: Handle[]): Handle[];
    newPrefab(): void;
    upgradeWorld(): void;
    repairWorld(): void;
    playInGame(): void;
  }
}
