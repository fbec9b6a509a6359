"""Where a C compiler puts the fields of a struct, on targets that align every scalar to its size."""

from dataclasses import dataclass
from math import prod

from .model import SCALAR_SIZES, Api, Type


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def layout_of(api: Api, kind: Type, pointer_size: int) -> Layout:
    if kind.pointers or kind.name == "size_t":
        return Layout(pointer_size, pointer_size, {})
    if kind.name not in api.structs:
        size = 4 if kind.name in api.enums else SCALAR_SIZES[kind.name]
        return Layout(size, size, {})
    size, alignment, offsets = 0, 1, {}
    for field in api.structs[kind.name].fields:
        inner = layout_of(api, field.type, pointer_size)
        offsets[field.name] = round_up(size, inner.alignment)
        size = offsets[field.name] + inner.size * prod(map(api.number, field.dimensions))
        alignment = max(alignment, inner.alignment)
    return Layout(round_up(size, alignment), alignment, offsets)


def assertions(api: Api, pointer_size: int) -> str:
    """A C file that compiles only where the compiler agrees."""
    lines = [f"#include <keel/{header}>" for header in api.headers]
    for name in api.structs:
        layout = layout_of(api, Type(name), pointer_size)
        facts = [f"sizeof({name}) == {layout.size}"]
        facts += [f"offsetof({name}, {field}) == {offset}" for field, offset in layout.offsets.items()]
        lines += [f'_Static_assert({fact}, "the bindings have another layout");' for fact in facts]
    return "\n".join(lines) + "\n"
