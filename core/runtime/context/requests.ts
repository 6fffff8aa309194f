// The one declaration of what Python may call. scripts/build/python-requests.mjs finds each call of the two functions
// here, and writes the types of its members as a stub for pyright.

type Functions = Record<string, (...args: never[]) => unknown>;

declare const IS_DECLARED: unique symbol;

/** What `defineRequests` gives. A plain object will not do, since Python would have no types for it. */
export type Requests = Functions & { readonly [IS_DECLARED]: true };

/**
 * Functions that Python calls as `requests.NAME(...)`. Arguments and results cross as JSON, and what one throws is a
 * `RuntimeError`. Names are shared by all features. Give a result whose items differ a tuple type.
 */
export const defineRequests = <T extends Functions>(requests: T) => requests as T & { readonly [IS_DECLARED]: true };

/** Functions that Python calls as `Link.host.NAME(...)`. They skip JSON, so only numbers, booleans and strings cross. */
export const defineHostFunctions = <T extends Functions>(functions: T): T => functions;
