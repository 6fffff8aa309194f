/** The key of a per-run value that systems share. */
export class Resource<T> {
  declare readonly type: T;
}

export class Resources {
  private readonly values = new Map<Resource<unknown>, unknown>();

  get<T>(resource: Resource<T>): T | undefined {
    return this.values.get(resource) as T | undefined;
  }

  set<T>(resource: Resource<T>, value: T): T {
    this.values.set(resource, value);
    return value;
  }

  getOrCreate<T>(resource: Resource<T>, create: () => T): T {
    return this.get(resource) ?? this.set(resource, create());
  }
}
