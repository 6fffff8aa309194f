import type { Object3D, Scene } from 'three';

/** Each is lent together with the settings that shape it. */
const SETTINGS = {
  background: ['backgroundBlurriness', 'backgroundIntensity', 'backgroundRotation'],
  environment: ['environmentIntensity', 'environmentRotation'],
  fog: [],
} as const;
type Key = keyof typeof SETTINGS;
const KEYS = Object.keys(SETTINGS) as Key[];

/** Lends a level's background, environment and fog to the scene that holds it. What the user sets there wins. */
export class EnvironmentLoan {
  private scene: Scene | undefined;
  /** For each key, what was lent, and the scene's own settings from before. */
  private readonly loans = new Map<Key, { value: unknown; before: object }>();
  /** Keys that the user has replaced or cleared since. */
  private readonly refused = new Set<Key>();

  constructor(private readonly own: Scene) {}

  /** Call it whenever the level may have moved to another scene, or a script may have changed its own. */
  follow(root: Object3D): void {
    let top = root;
    while (top.parent) top = top.parent;
    const scene = (top as Scene).isScene ? (top as Scene) : undefined;
    if (scene !== this.scene) this.end();
    this.scene = scene;
    if (scene) for (const key of KEYS) this.lend(scene, key);
  }

  end(): void {
    for (const [key, { value, before }] of this.loans)
      if (this.scene![key] === value) Object.assign(this.scene!, before);
    this.loans.clear();
    this.refused.clear();
    this.scene = undefined;
  }

  private lend(scene: Scene, key: Key): void {
    const [loan, value] = [this.loans.get(key), this.own[key]];
    if (loan && scene[key] !== loan.value) this.refused.add(key);
    if (this.refused.has(key) || (loan ? value === loan.value : !value || scene[key])) return;
    const membersOf = (from: Scene) => Object.fromEntries([key, ...SETTINGS[key]].map((name) => [name, from[name]]));
    this.loans.set(key, { value, before: loan?.before ?? membersOf(scene) });
    Object.assign(scene, membersOf(this.own));
  }
}
