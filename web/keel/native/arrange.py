"""Lays out a module so that it compresses better. What it computes stays the same."""
import re
from collections import Counter, defaultdict, deque

CODE_SECTION = 10
PHRASE = 6  # bytes: about the shortest match that pays
WINDOW = 28_000  # bytes: a little under gzip's, to leave room for the function itself
COMMON = 200  # a phrase that is in this many functions is always at hand
OFTEN = {"v128": 4, "f64": 4, "f32": 30}  # uses of a constant that pay for a global

DATA = re.compile(r'(?m)^ \(data \(i32\.const (\d+)\) "(.*)"\)\n')


def read_number(module: bytes, at: int) -> tuple[int, int]:
    """Returns an unsigned LEB128 and where it ends."""
    value, end = 0, at
    while True:
        value |= (module[end] & 0x7F) << 7 * (end - at)
        end += 1
        if module[end - 1] < 0x80:
            return value, end


def bodies_in(module: bytes) -> list[bytes]:
    at = 8
    while module[at] != CODE_SECTION:
        at = sum(read_number(module, at + 1))
    count, at = read_number(module, read_number(module, at + 1)[1])
    bodies = []
    for _ in range(count):
        size, start = read_number(module, at)
        at = start + size
        bodies.append(module[start:at])
    return bodies


def order_by_likeness(bodies: list[bytes]) -> list[int]:
    """Each function is the one that has the largest part of its phrases in the window before it."""
    phrases = [{body[at : at + PHRASE] for at in range(len(body) - PHRASE + 1)} for body in bodies]
    owners = defaultdict(list)
    for index, own in enumerate(phrases):
        for phrase in own:
            owners[phrase].append(index)

    # Whole numbers, so that the order in which a set gives its members cannot change the module.
    scores = [0] * len(bodies)
    held: Counter[bytes] = Counter()

    def hold(index: int, change: int) -> None:
        for phrase in phrases[index]:
            sharers = owners[phrase]
            if not 1 < len(sharers) < COMMON:
                continue
            held[phrase] += change
            if held[phrase] == max(change, 0):
                for sharer in sharers:
                    scores[sharer] += change * (1000 // len(sharers))

    left = {index: len(own) + 20 for index, own in enumerate(phrases)}
    order, size = [], 0
    window: deque[int] = deque()
    while left:
        best = max(left, key=lambda index: scores[index] / left[index])
        del left[best]
        order.append(best)
        window.append(best)
        size += len(bodies[best])
        hold(best, 1)
        while size > WINDOW and len(window) > 1:
            size -= len(bodies[window[0]])
            hold(window.popleft(), -1)
    return order


def share_constants(code: str) -> tuple[str, str]:
    """Returns globals for the usual constants, which take up to 18 bytes at each use, and the code that reads those."""
    pattern = re.compile(r"\((v128|f64|f32)\.const [^)]*\)")
    uses = Counter((use[0], use[1]) for use in pattern.finditer(code)).most_common()
    usual = [(constant, kind) for (constant, kind), count in uses if count >= OFTEN[kind]]
    names = {constant: f"$constant{rank}" for rank, (constant, _) in enumerate(usual)}
    code = pattern.sub(lambda use: f"(global.get {names[use[0]]})" if use[0] in names else use[0], code)
    return "".join(f" (global {names[constant]} {kind} {constant})\n" for constant, kind in usual), code


def data_in(text: str) -> bytearray:
    """The memory that a module begins with, from address 0 to the end of its data."""
    memory = bytearray()
    for address, string in DATA.findall(text):
        piece = re.sub(r"\\([0-9a-f]{2})", r"\\x\1", string.replace("\\\\", "\\5c")).encode().decode("unicode_escape")
        memory.extend(bytes(max(int(address) - len(memory), 0)))
        memory[int(address) : int(address) + len(piece)] = piece.encode("latin-1")
    return memory


def arrange(module: bytes, text: str, data: dict[int, bytearray]) -> str:
    """`text` is what wasm-opt prints of the module, and the result is in the same form, with `data` for its own.

    Binaryen would cut the runs of zeros out of that, but they compress to less than the addresses of the pieces.
    """
    head, *functions = re.split(r"(?m)^(?= \(func )", text.rstrip().removesuffix(")"))
    constants, code = share_constants("".join(functions[index] for index in order_by_likeness(bodies_in(module))))
    strings = {address: "".join(f"\\{byte:02x}" for byte in piece) for address, piece in data.items()}
    pieces = "".join(f' (data (i32.const {address}) "{string}")\n' for address, string in strings.items())
    return DATA.sub("", head) + constants + pieces + code + ")"
