export const TEXTURE_FORMATS = ['original', 'webp', 'jpeg', 'png'] as const;
