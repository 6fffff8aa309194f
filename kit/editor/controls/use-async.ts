import { useEffect, useState } from 'preact/hooks';

/** What `load` gives, and nothing until it has for this key. It runs again for each new key, and a failure gives nothing. */
export function useAsync<T>(key: unknown, load: () => Promise<T | undefined>): T | undefined {
  const [loaded, setLoaded] = useState<{ key: unknown; value?: T }>();
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setLoaded({ key, value }),
      () => {},
    );
    return () => void (isWanted = false);
  }, [key]);
  return loaded?.key === key ? loaded?.value : undefined;
}

/** Calls `load` now, for each new key, and whenever the user comes back to this tab. */
export function useOnFocus(load: () => unknown, key?: unknown): void {
  useEffect(() => {
    load();
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, [key]);
}
