def expect[T](value: object, kind: type[T]) -> T:
    """Raises `TypeError` for a value of the wrong type, before it can cause a more obscure error."""
    if isinstance(value, kind):
        return value
    raise TypeError(f"expected {kind.__name__}, got {type(value).__name__}")
