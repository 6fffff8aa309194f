const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** The same text always gives the same uuid. Unlike `uuidFrom` it is synchronous, so it can run inside an edit. */
export function stableUuid(text: string): string {
  const words = MULTIPLIERS.map((multiplier) => {
    let hash = multiplier;
    // Three extra rounds mix the last characters into all the bits.
    for (let i = 0; i < text.length + 3; i++) {
      hash = Math.imul(hash ^ (text.charCodeAt(i) || 0), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return words.join('').replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, '$1-$2-8$3-a$4-$5');
}
