"""The generated files of the NuGet package."""

from collections.abc import Iterable, Iterator

from . import roles
from .csharp_bridge import Bridge
from .csharp_calls import Call
from .csharp_types import LOW_ONLY, Types, block, constant, parameter_name, summary
from .model import Api, Struct, Type
from .roles import Method
from .surface import BANNER, LIFE_CYCLE, Surface, holds_bytes, is_defaults, pascal, upper_name

FOLDER = "bindings/csharp/Keel/Generated"
PREAMBLE = [BANNER, "#nullable enable", "#pragma warning disable CS0169 // an inline array names only its first item"]
USINGS = ["System", "System.Runtime.InteropServices", "Keel.Low", "static Keel.Bridge"]

# A host is an object in C#.
BY_HAND = {"keel_tire_host_create", "keel_tire_host_destroy", "keel_vehicle_tire_host"}


def source(namespace: str, lines: Iterable[str]) -> str:
    """A file, indented by its braces."""
    text = [*PREAMBLE, *(f"using {each};" for each in USINGS), "", f"namespace {namespace};", ""]
    depth = 0
    for line in lines:
        if line.startswith("}"):
            depth -= 1
            text = text if text[-1] else text[:-1]
        text.append(line and "    " * depth + line)
        depth += line == "{"
    return "\n".join(text).rstrip() + "\n"


def low_layer(types: Types) -> Iterator[str]:
    api = types.api
    for name in api.opaques:
        yield from (*summary("Only Keel sees into it."), f"public struct {name} {{ }}", "")
    for struct in api.structs.values():
        if struct.name in LOW_ONLY or not types.is_plain(Type(struct.name)):
            yield from summary(struct.doc)
            yield from block(f"public unsafe struct {struct.name}", types.blittable(struct))

    def passed(kind: Type, name: str = "") -> str:
        return "byte" if kind == Type("bool") else types.low(kind, name)

    imports = []
    for function in api.functions.values():
        parameters = ", ".join(f"{passed(e.type, e.name)} {parameter_name(e.name)}" for e in function.parameters)
        imports.append(f'[DllImport("{function.library}", CallingConvention = CallingConvention.Cdecl)]')
        imports.append(f"public static extern {passed(function.result)} {function.name}({parameters});")
    yield from summary("The C functions. All that they take is blittable, so a bool by value is a byte.")
    yield from block("public static unsafe class Native", imports)


class Classes:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge, self.types, self.api = bridge, bridge.types, bridge.api
        self.surface = Surface(self.api, BY_HAND)

    def members(self, home: str, facet: str | None, receivers: list[str], owner: str) -> Iterator[str]:
        for method in self.surface.methods_of(home, facet):
            if home not in self.api.opaques or method.words not in LIFE_CYCLE:
                title = f"{upper_name(facet or home)}.{pascal(method.words)}"
                yield from Call(self.bridge, method, title, receivers, owner).lines(method.words)

    def is_maker(self, method: Method) -> bool:
        gives_object = method.function.result.name in {*self.api.structs, *self.api.opaques}
        return gives_object and method.words[0] not in roles.ARITHMETIC

    def makers(self, name: str) -> Iterator[str]:
        """A function with no home belongs to the type that it gives: a constructor, if it says no more than that."""
        high = self.types.name_of(name)
        for method in self.surface.methods_of(None):
            if method.function.result.name != name or not self.is_maker(method):
                continue
            words = tuple(word for word in method.words if word not in roles.words_of(name))
            words = words if words and words[0] in roles.MAKING else ("create", *words)
            handles = [parameter_name(e.name) for e in method.function.parameters if self.api.is_handle(e.type.name)]
            owner = " ?? ".join(f"{each}.Owner" for each in handles) or "null"
            call = Call(self.bridge, method, f"{high}.{pascal(words)}", [], owner)
            is_constructor = is_defaults(self.api, method.function) or words == ("create",)
            yield from call.constructor(high) if is_constructor else call.lines(words)

    def struct(self, struct: Struct) -> Iterator[str]:
        fields = self.types.blittable if self.types.is_plain(Type(struct.name)) else self.types.linked
        yield from summary(struct.doc)
        head = f"public unsafe partial struct {self.types.name_of(struct.name)}"
        yield from block(head, [*fields(struct), *self.makers(struct.name)])

    def values(self) -> Iterator[str]:
        yield from block("public static class Constants", (x for c in self.api.constants.values() for x in constant(c)))
        for kind in self.api.enums.values():
            yield from self.types.enum(kind)
        for struct in self.api.structs.values():
            if struct.name not in LOW_ONLY and not struct.is_handle:
                yield from self.struct(struct)
        yield from block("public static class ByteExtensions", self.byte_views())

    def byte_views(self) -> Iterator[str]:
        """A struct cannot give a span of itself, but an extension of it can."""
        for struct in self.api.structs.values():
            for field in struct.fields:
                if holds_bytes(struct, field) and (count := roles.count_of(struct, field)):
                    room = f"MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value.{upper_name(field.name)}, 1))"
                    yield from summary("The bytes that are in use, where they lie.")
                    yield f"public static ReadOnlySpan<byte> AsSpan(this ref {upper_name(struct.name)} value) =>"
                    yield f"    {room}[..(int)value.{upper_name(count[0])}];"

    def life_cycle(self, name: str) -> Iterator[str]:
        for method in self.surface.methods_of(name):
            call = f"Native.{method.function.name}(({name}*)address)"
            if LIFE_CYCLE.get(method.words) == "free":
                call = call if method.function.result == Type("void") else f"Check({call})"
                yield f"private protected override void Free(void* address) => {call};"
            elif LIFE_CYCLE.get(method.words) == "retain":
                high = upper_name(name)
                yield from (f"~{high}() => Abandon();", "")
                body = ["if (address == null) return null;", f"{call};", f"return new {high}(address);"]
                yield from block(f"internal static {high}? Borrow({name}* address)", body)
        if error := roles.KEEPERS.get(name):
            yield f"private protected override KeelError* LastError => Native.{error}(Pointer);"

    def resource(self, name: str) -> Iterator[str]:
        high, is_owner = upper_name(name), name in roles.OWNERS
        pointer = self.bridge.lower(Type(name, 1), "this", "") if self.bridge.is_counted(name) else "Pointer"
        body = [
            f"internal {high}({name}* address, params Resource[] needs) => Adopt(address, needs);",
            *self.life_cycle(name),
            "",
            *summary("For the functions of Keel.Low."),
            f"public {name}* Pointer => ({name}*)Address;",
            "",
            *self.makers(name),
            *self.members(
                name, None, [pointer], "this" if is_owner else "Parent!" if name in roles.DEPENDENTS else "null"
            ),
        ]
        yield from summary(self.api.opaques[name])
        yield from block(f"public sealed unsafe partial class {high} : {'Owner' if is_owner else 'Resource'}", body)

    def handle(self, name: str) -> Iterator[str]:
        high, owner = upper_name(name), upper_name(roles.owner_of(self.api, name))
        facets = self.surface.facets_of(name)
        body = [
            f"internal readonly {owner}? Owner;",
            f"internal readonly {name} Low;",
            "",
            f"internal {high}(Owner? owner, {name} low) =>",
            f"    (Owner, Low) = (low.Value == 0 ? null : owner as {owner} ?? ({owner}?)owner?.Parent, low);",
            *summary("The handle that C has as `value`."),
            f"public {high}({owner} owner, ulong value) : this(owner, new {name} {{ Value = value }}) {{ }}",
            "",
            f'public {owner} {owner} => Owner ?? throw NullHandle("{high}");',
            "public ulong Value => Low.Value;",
            "public bool IsNull => Low.Value == 0;",
            "internal bool IsOrphan => Owner is null || Owner.IsDisposed;",
            f"internal {name} In(Owner? owner) =>",
            f'    Owner == owner || IsNull || Owner == owner?.Parent ? Low : throw Foreign("{high}", "{owner}");',
            "",
            f"public bool Equals({high} other) => Value == other.Value && Owner == other.Owner;",
            f"public override bool Equals(object? other) => other is {high} handle && Equals(handle);",
            "public override int GetHashCode() => Value.GetHashCode();",
            f'public override string ToString() => $"{high} {{Value:x}}";',
            f"public static bool operator ==({high} a, {high} b) => a.Equals(b);",
            f"public static bool operator !=({high} a, {high} b) => !a.Equals(b);",
            "",
        ]
        for facet in facets:
            body += summary(f"The calls that treat it as a {facet}.")
            body += [f"public {upper_name(facet)} {upper_name(facet)} => new(this);", ""]
        yield from summary(f"Names something in a {owner}. Its default is the null handle.")
        body += self.members(name, None, [f"{owner}.Pointer", "Low"], owner)
        yield from block(f"public readonly unsafe partial struct {high} : IEquatable<{high}>", body)
        for facet in facets:
            body = [f"internal {upper_name(facet)}({high} handle) => {high} = handle;", ""]
            body += [f"public {high} {high} {{ get; }}", f"private bool IsOrphan => {high}.IsOrphan;", ""]
            body += self.members(name, facet, [f"{high}.{owner}.Pointer", f"{high}.Low"], f"{high}.{owner}")
            yield from block(f"public readonly unsafe struct {upper_name(facet)}", body)

    def objects(self) -> Iterator[str]:
        body: list[str] = []
        for method in self.surface.methods_of(None):
            if not self.is_maker(method):
                body += Call(self.bridge, method, f"Library.{pascal(method.words)}", [], "null").lines(method.words)
        yield from summary("The functions that need no object.")
        yield from block("public static unsafe partial class Library", body)
        for name in self.api.opaques:
            yield from self.resource(name)
        for name in self.surface.handles:
            yield from self.handle(name)


def package_files(api: Api) -> dict[str, str]:
    bridge = Bridge(Types(api))
    classes = Classes(bridge)
    files = {
        "Low.g.cs": source("Keel.Low", low_layer(bridge.types)),
        "Values.g.cs": source("Keel", classes.values()),
        "Objects.g.cs": source("Keel", classes.objects()),
        "Bridge.g.cs": source("Keel", bridge.lines()),
    }
    return {f"{FOLDER}/{name}": text for name, text in files.items()}
