def expect[T](value: object, kind: type[T]) -> T:
    """Raises `TypeError` at the caller's mistake, before it can surface as something stranger."""
    if isinstance(value, kind):
        return value
    raise TypeError(f"expected {kind.__name__}, got {type(value).__name__}")
