// What the feature's host says to its page.
export {};

declare module '../../../protocol/editor' {
  interface FeatureMessages {
    lod: { type: 'automaticLevels'; isOn: boolean };
  }
}
