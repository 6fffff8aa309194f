/** For a program that uses no network. Node parses extra certificates at every start, which can double a command's time. */
export const offlineEnvironment = () => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined });
