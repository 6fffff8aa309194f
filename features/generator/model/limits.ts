/** In seconds. A generator runs once, so it may take far longer than a script's call. */
export const DEFAULT_GENERATOR_TIMEOUT = 60;
