"""Tells an op's name from a misspelling, for messages. The ops are built on the language, so it cannot import them."""

from collections.abc import Callable, Collection

_providers: list[Callable[[], Collection[str]]] = []


def provide(names: Callable[[], Collection[str]]) -> None:
    """`names` is called only when an error needs it, since the ops are slow to load."""
    _providers.append(names)


def op_hint(name: str) -> str | None:
    """What to tell a program that calls `name`, if that is an op."""
    if not any(name in names() for names in _providers):
        return None
    return (
        f"{name} is an op, which a program cannot call: use tdsl.{name}(...) in Python, "
        f"or tdsl op {name} NAME=VALUE... in a shell"
    )
