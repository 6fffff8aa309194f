const LANES = [0x01000193, 0x5bd1e995];

/** 16 hex digits that tell texts apart by accident, but not against an attacker. Web Crypto's digests cannot be had without waiting. */
export function digestOf(text: string): string {
  return LANES.map((multiplier) => {
    let hash = text.length;
    for (let i = 0; i < text.length; i++) {
      hash = Math.imul(hash ^ text.charCodeAt(i), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, '0');
  }).join('');
}
