"""What the declarations mean: which pointers are arrays, which are results, and whose method each function is.

Most of that follows from the conventions of the headers. The tables here hold what C cannot say.
"""

import enum
import re
from dataclasses import dataclass

from .model import Api, ApiError, Constant, Enum, Function, Struct, Type, Variable

# The opaque types that keep the cause of their last failure, with the function that gives it.
KEEPERS = {"KeelWorld": "keel_world_error", "KeelTireSystem": "keel_tire_system_error"}

# Those that handles are into.
OWNERS = {*KEEPERS, "KeelServer"}

# Those that act for the world that made them, and leave the causes of their failures with it.
AGENTS = {"KeelClient", "KeelRollback", "KeelServer"}

# The objects that are of no use once the opaque arguments of their creation are gone.
DEPENDENTS = {"KeelInstance", *AGENTS}

# The functions after which their first argument belongs to the world that is their second.
MOVERS = {"keel_instance_share"}

# The functions that lend bytes, and give null when there are none. From any other, null is a failure.
MAY_LEND_NOTHING = {"keel_client_send", "keel_server_send", "keel_world_note"}

# Besides each `destroy`, the functions after which their first argument is gone.
CONSUMERS = {"keel_instance_remove"}

# The functions whose last pointer that is not const is read as well as written.
UPDATES = re.compile(r"keel_frame_convert_.*|keel_\w+_def_\w+|keel_tire_step_load_factor")

# The structs with no function for their defaults, in which a field that is not given is zero.
ZERO_BY_DEFAULT = {"KeelControls", "KeelExplosion", "KeelHeightFieldDef", "KeelMeshDef", "KeelMotor"}
ZERO_BY_DEFAULT |= {"KeelTireTier", "KeelWave"}

# A handle that Keel gives may be null, unless it is in one of these or in an event. A frame always may.
NEVER_NULL = {"KeelContact", "KeelHit", "KeelParty", "KeelSeat", "KeelShapeInfo", "KeelTireDeformer"}
NULL_IN_EVENTS = {"KeelBreakEvent.a", "KeelBreakEvent.b"}
NULLABLE_PARAMETERS = {"a", "b", "exit", "host", "parent", "keel_server_set_controller.peer"}

# The verbs of the functions that make an object from nothing but data.
MAKING = {"create", "load", "parse", "unpack"}

# The subjects of the functions that only work something out, and so do not belong to the type that they give.
ARITHMETIC = {"rotation"}

# The result of a query that is all zeros for a miss.
HIT = "KeelHit"

# The 64-bit numbers that count something. The rest are bits, and a language must keep them all.
COUNTS = re.compile(
    r"allocations|confirmations|index|replays|since|keel_rollback_oldest|keel_world_revise"
    r"|(\w+_)?(bytes|count|steps?|tick)|(bytes|packets)_\w+"
)

# Enums whose members are only some of the values.
OPEN_ENUMS = {"KeelColor"}

# The fields and parameters of type uint32_t that are a sum of an enum's bits.
BITS = {"layers": "KeelDrawLayer", "locks": "KeelLock"}

# Arrays in structs that have no count of their own name: the field that counts them, and how many entries it means.
SHARED_COUNTS = {
    "KeelContact.forces": ("point_count", 1),
    "KeelContact.separations": ("point_count", 1),
    "KeelMeshDef.indices": ("triangle_count", 3),
}

# Arrays in structs whose length follows from the other fields.
LENGTHS = {
    "KeelHeightFieldDef.heights": "columns * rows",
    "KeelHeightFieldDef.material_indices": "(columns - 1) * (rows - 1)",
    "KeelMeshDef.material_indices": "triangle_count",
}


class Role(enum.Enum):
    VALUE = enum.auto()  # passed by value, or text, or an opaque pointer
    INPUT = enum.auto()  # a pointer to one value that is read
    OUTPUT = enum.auto()  # to one that is written
    UPDATE = enum.auto()  # to one that is both
    ARRAY = enum.auto()  # LENGTH values that are read
    RESULTS = enum.auto()  # LENGTH values that are written
    LENGTH = enum.auto()
    LIST = enum.auto()  # up to CAPACITY values that are written; or so many for each of LENGTH, if there are TOTALS
    CAPACITY = enum.auto()
    TOTAL = enum.auto()  # takes how many there are, in a LIST or in the array that is returned
    TOTALS = enum.auto()
    ERROR = enum.auto()
    ALLOCATOR = enum.auto()


@dataclass(frozen=True)
class Method:
    """A function, as a language with classes has it."""

    function: Function
    home: str | None  # the opaque type or handle that it is a method of
    facet: str | None  # the aspect of that handle that it is about, as a body may be a "character"
    words: tuple[str, ...]  # of its name there
    receivers: int  # how many of its first parameters stand for that home
    roles: tuple[Role, ...]  # of the rest

    @property
    def arguments(self) -> list[tuple[Variable, Role]]:
        return list(zip(self.function.parameters[self.receivers :], self.roles))


def words_of(name: str) -> tuple[str, ...]:
    """The lower-case words of a name in any of the headers' cases, less the leading Keel."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().split("_")
    return tuple(words[1:] if words[0] == "keel" and len(words) > 1 else words)


def is_numeric(api: Api, kind: Enum) -> bool:
    """Whether an enum's members are bits to add up, or sample values, and not a closed choice."""
    variables = [each for struct in api.structs.values() for each in struct.fields]
    variables += [each for function in api.functions.values() for each in function.parameters]
    is_used = kind.name == "KeelStatus" or any(each.type.name == kind.name for each in variables)
    return kind.name in OPEN_ENUMS or not is_used


def members_of(kind: Enum) -> dict[tuple[str, ...], Constant]:
    """The members but the count, each by the words that set it apart from the others."""
    members = [member for member in kind.members if not member.name.endswith("_COUNT")]
    names = [words_of(member.name) for member in members]
    while min(map(len, names)) > 1 and len({name[0] for name in names}) == 1:
        names = [name[1:] for name in names]
    while min(map(len, names)) > 1 and len({name[-1] for name in names}) == 1:
        names = [name[:-1] for name in names]
    return dict(zip(names, members))


def defaults_of(api: Api, name: str) -> Function | None:
    """The function that is named after a struct gives its defaults. Its parameters are named after fields."""
    function = api.functions.get("_".join(("keel", *words_of(name))))
    return function if function and function.result == Type(name) else None


def count_of(struct: Struct, array: Variable) -> tuple[str, int] | None:
    """The field that counts an array in a struct, and how many entries it counts as one."""
    if shared := SHARED_COUNTS.get(f"{struct.name}.{array.name}"):
        return shared
    stems: tuple[str, ...] = (array.name, array.name.removesuffix("s"), re.sub("ices$", "ex", array.name))
    stems += (re.sub("ies$", "y", array.name),)
    counts = [each.name for each in struct.fields if each.name in [f"{stem}_count" for stem in stems]]
    return (counts[0], 1) if counts and (array.dimensions or array.type.pointers) else None


def may_be_null(struct: Struct, field: Variable) -> bool:
    """Of a handle or an opaque pointer in a struct."""
    if field.type.name == "KeelFrame" or field.type.pointers or f"{struct.name}.{field.name}" in NULL_IN_EVENTS:
        return True
    return not (struct.name in NEVER_NULL or struct.name.endswith("Event"))


def owner_of(api: Api, handle: str) -> str:
    for function in api.functions.values():
        types = [each.type.name for each in function.parameters]
        if types[1:2] == [handle] and types[0] in OWNERS:
            return types[0]
    raise ApiError(f"no function takes an owner and then a {handle}")


def role_of(api: Api, function: Function, index: int) -> Role:
    name, kind = function.parameters[index].name, function.parameters[index].type
    before, after = function.parameters[:index], function.parameters[index + 1 :]

    def is_length(variable: Variable) -> bool:
        return variable.type == Type("size_t") and bool(re.fullmatch(r"length|size|(\w+_)?count", variable.name))

    if not kind.pointers:
        is_counting = is_length(function.parameters[index]) and before and before[-1].type.pointers
        return Role.LENGTH if is_counting else Role.CAPACITY if name == "capacity" else Role.VALUE
    if special := {"KeelError": Role.ERROR, "KeelAllocator": Role.ALLOCATOR}.get(kind.name):
        return special
    if after and after[0].name == "capacity":
        return Role.LIST
    if kind.name in api.opaques:
        return Role.VALUE
    if name == "counts":
        return Role.TOTALS
    if name in ("count", "size") and (function.result.pointers or before[-1].name == "capacity"):
        return Role.TOTAL
    if (after and is_length(after[0])) or (any(map(is_length, before)) and name not in ("def", "options", "source")):
        return Role.ARRAY if kind.const else Role.RESULTS
    if kind.const:
        return Role.VALUE if kind.is_text else Role.INPUT
    return Role.UPDATE if UPDATES.fullmatch(function.name) else Role.OUTPUT


def place(api: Api, function: Function) -> tuple[str | None, str | None, tuple[str, ...], int]:
    words = words_of(function.name)
    first, second = ([each.type.name for each in function.parameters] + ["", ""])[:2]

    def after(name: str) -> tuple[str, ...] | None:
        prefix = words_of(name)
        return words[len(prefix) :] if words[: len(prefix)] == prefix else None

    # keel_joint_def_place is `place joint def`, and keel_hull_get_vertices `get hull vertices`.
    subject = max((words_of(name) for name in (*api.structs, *api.opaques) if after(name)), key=len, default=words[:1])
    verb, rest = words[len(subject) : len(subject) + 1], words[len(subject) + 1 :]
    if first not in api.opaques:
        verbs = tuple(word for word in words if word == "get" or word in MAKING and function.result.pointers)
        return None, None, verbs + tuple(word for word in words if word not in verbs), 0
    if (own := after(first)) is not None:
        return first, None, own, 1
    if first in KEEPERS and api.is_handle(second) and subject != ("bodies",) and verb != ("convert",):
        if subject == words_of(second):
            return second, None, verb + rest, 2
        if len(subject) == 1 and not any(after(name) for name in api.structs if api.is_handle(name)):
            return second, subject[0], verb + rest, 2
    if function.result.name in api.structs and not api.is_handle(function.result.name):
        return first, None, words, 1
    return first, None, verb + (() if subject in [("bodies",), ("frame",)] and rest else subject) + rest, 1


def method_of(api: Api, function: Function) -> Method:
    home, facet, words, receivers = place(api, function)
    roles = tuple(role_of(api, function, index) for index in range(receivers, len(function.parameters)))
    return Method(function, home, facet, words, receivers, roles)
