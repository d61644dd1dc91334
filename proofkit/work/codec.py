"""Frozen values as JSON, and their digests. Decoding builds only the record types that were listed for it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from hashlib import blake2b
from typing import Any

from proofkit import results

_ATOMS = frozenset({str, int, float, bool, type(None)})
_BUILDERS: dict[str, Callable[..., object]] = {"": lambda *pairs: dict(pairs), "{}": lambda *items: frozenset(items)}


_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def storable(*types: type) -> None:
    """Let dataclasses, named tuples and enums be read back from the cache."""
    for each in types:
        if _BUILDERS.setdefault(each.__name__, each) is not each:
            raise TypeError(f"two storable types are named {each.__name__}")


def encode(value: object) -> str:
    return _dumps(_plain(value))


def decode(text: str) -> Any:
    """Every sequence comes back as a tuple."""
    return _frozen(json.loads(text, object_hook=_built))


def digest(*values: object) -> str:
    """Equal for equal values, in every process."""
    return blake2b(encode(values).encode(), digest_size=16).hexdigest()


def _plain(value: Any) -> object:
    kind: Any = type(value)
    if kind in _ATOMS:
        return value
    if kind is tuple or kind is list:
        return [each if type(each) in _ATOMS else _plain(each) for each in value]
    if (names := _field_names(kind)) is not None:
        return {kind.__name__: _plain([getattr(value, name) for name in names])}
    if isinstance(value, frozenset | set):
        return {"{}": sorted(map(_plain, value), key=str)}
    if isinstance(value, Mapping):
        return {"": _plain(list(value.items()))}
    raise TypeError(f"a {kind.__name__} cannot be cached")


@cache
def _field_names(kind: type) -> tuple[str, ...] | None:
    if is_dataclass(kind):
        return tuple(each.name for each in fields(kind))
    return ("value",) if issubclass(kind, Enum) else getattr(kind, "_fields", None)


def _built(record: dict[str, list[object]]) -> object:
    ((name, values),) = record.items()
    return _BUILDERS[name](*[_frozen(each) if type(each) is list else each for each in values])


def _frozen(value: Any) -> Any:
    return tuple([_frozen(each) if type(each) is list else each for each in value]) if type(value) is list else value


storable(*(each for each in vars(results).values() if isinstance(each, type) and each.__module__ == results.__name__))
