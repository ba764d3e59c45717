"""Reads the C API's headers. It knows only the few forms of declaration that they use, and refuses any other."""

import re
from dataclasses import dataclass, field
from pathlib import Path

PRIMITIVE_SIZES = {
    "bool": 1, "uint8_t": 1, "uint16_t": 2, "uint32_t": 4, "int32_t": 4, "uint64_t": 8, "int64_t": 8,
    "float": 4, "double": 8,
}

# The names of a parameter that takes the result. One that is `found` may come back null.
RESULTS = ("out", "found")

# What the last parameter of a function is, in languages that let it be left out.
DEFAULT_ARGUMENTS = {"budget": "1e300", "range": "1000", "who": "0", "hertz": "500", "search": "0.1"}


@dataclass
class Variable:
    """A field, a parameter or a result."""

    name: str
    type: str
    pointers: int = 0
    is_const: bool = False
    length: int = 0  # Of an array.
    is_optional: bool = False  # A bool has_NAME comes before it.
    doc: str = ""

    @property
    def is_text(self) -> bool:
        return self.type == "char"


@dataclass
class Scalar:
    """An id, an enumeration or a set of flags."""

    name: str
    base: str
    doc: str
    constants: list[tuple[str, int, str]] = field(default_factory=list)  # Name, value and comment.

    @property
    def is_enum(self) -> bool:
        return bool(self.constants) and self.base == "uint8_t"


@dataclass
class Struct:
    name: str
    fields: list[Variable]  # Without struct_size and the has_ flags.
    is_record: bool
    doc: str


@dataclass
class Span:
    name: str
    element: str
    is_list: bool = False


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    doc: str

    @property
    def out(self) -> Variable | None:
        return self.parameters[-1] if self.parameters and self.parameters[-1].name in RESULTS else None

    @property
    def inputs(self) -> list[Variable]:
        return self.parameters[:-1] if self.out else self.parameters


@dataclass
class Api:
    handles: dict[str, str] = field(default_factory=dict)  # With their comments.
    scalars: dict[str, Scalar] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def is_hooks(self, name: str) -> bool:
        """Whether it is a record of callbacks."""
        struct = self.structs.get(name)
        return struct is not None and struct.is_record and any(item.type in self.callbacks for item in struct.fields)

    def owner(self, function: Function) -> str | None:
        """The handle whose class has the function: that of its first parameter, unless it makes one of its own name."""
        out = function.out
        if out and out.type in self.handles and function.name.startswith(out.type + "_"):
            return out.type
        first = function.parameters[0].type if function.parameters else None
        return first if first in self.handles else None

    def is_method(self, function: Function) -> bool:
        return bool(function.inputs) and function.inputs[0].type == self.owner(function)

    def is_property(self, function: Function) -> bool:
        """Whether it only asks its object for something that the caller need not destroy."""
        is_question = self.short_name(function).startswith(("get_", "is_"))
        is_made = function.out is not None and function.out.type in self.handles
        return is_question and self.is_method(function) and len(function.inputs) == 1 and not is_made

    def functions_of(self, handle: str | None) -> list[Function]:
        return [function for function in self.functions if self.owner(function) == handle]

    def short_name(self, function: Function) -> str:
        return function.name.removeprefix(f"{self.owner(function)}_").removeprefix("sunder_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.removeprefix("sunder_").split("_")).replace("Dvec", "DVec")


def camel(name: str) -> str:
    return pascal(name)[0].lower() + pascal(name)[1:]


def variable(text: str, doc: str = "") -> Variable:
    match = re.fullmatch(r"(const )?(\w+)(\**) ?(\w*)(?:\[(\d+)\])?", text.strip())
    if not match:
        raise ValueError(f"not a declaration: {text}")
    return Variable(match[4], match[2], len(match[3]), bool(match[1]), int(match[5] or 0), doc=doc)


def function(name: str, result: str, parameters: str, doc: str) -> Function:
    listed = [] if parameters == "void" else [variable(text) for text in parameters.split(",")]
    return Function(name, variable(result), listed, doc)


def statements(text: str, end: str) -> list[tuple[str, str]]:
    """Splits code at `end` outside braces, and pairs each statement with its /// comments."""
    found: list[tuple[str, str]] = []
    code = doc = ""
    for line in text.splitlines():
        bare, _, comment = line.strip().partition("///")
        if code.count("{") > code.count("}") and not bare.startswith("}"):
            code += line + "\n"
        elif comment.startswith("<") and not bare:
            found[-1] = (found[-1][0], f"{found[-1][1]} {comment[1:].strip()}")
        elif not bare.startswith("//"):
            code += bare + "\n" if bare.endswith("{") else bare + " "
            doc += comment.removeprefix("<")
            if code.rstrip().endswith(end):
                found.append((code.strip().removesuffix(end), doc.strip()))
                code = doc = ""
    return found


def struct(name: str, body: str, doc: str) -> Struct:
    fields: list[Variable] = []
    for code, comment in statements(body, ";"):
        first, *others = code.split(",")
        declared = [variable(first, comment)]
        declared += [variable(f"{declared[0].type} {other.strip()}", comment) for other in others]
        for item in declared:
            if fields and fields[-1].name == f"has_{item.name}":
                item.is_optional, item.doc = True, item.doc or fields[-1].doc
                fields.pop()
            fields.append(item)
    is_record = fields[0].name == "struct_size"
    return Struct(name, fields[is_record:], is_record, doc)


def add(api: Api, code: str, doc: str) -> None:
    if match := re.fullmatch(r"SUNDER_HANDLE\((\w+)\)", code):
        api.handles[match[1]] = doc
    elif match := re.fullmatch(r"SUNDER_(SPAN|LIST)\((\w+), (\w+)\)", code):
        api.spans[match[2]] = Span(match[2], match[3], is_list=match[1] == "LIST")
    elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", code, re.DOTALL):
        api.structs[match[1]] = struct(match[1], match[2], doc)
    elif match := re.fullmatch(r"typedef (\w+) (\w+)", code):
        api.scalars[match[2]] = Scalar(match[2], match[1], doc)
    elif match := re.fullmatch(r"enum \{(.*)\}", code, re.DOTALL):
        scalar = list(api.scalars.values())[-1]
        for constant, comment in statements(match[1], ","):
            name, value = constant.split(" = ")
            scalar.constants.append((name.removeprefix(scalar.name.upper() + "_").lower(), int(value), comment))
    elif match := re.fullmatch(r"typedef (.*) \(\*(\w+)\)\((.*)\)", code):
        api.callbacks[match[2]] = function(match[2], match[1], match[3], doc)
    elif match := re.fullmatch(r"SUNDER_C_API (.*) (\w+)\((.*)\)", code):
        api.functions.append(function(match[2], match[1], match[3], doc))
    else:
        raise ValueError(f"not a known form: {code}")


def read_api(include: Path) -> Api:
    api = Api()
    seen: set[str] = set()

    def read(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        text = (include / name).read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            read(included)
        for body in re.findall(r'extern "C" \{\n#endif\n(.*)#ifdef __cplusplus', text, re.DOTALL):
            for code, doc in statements(body, ";"):
                add(api, code, doc)

    read("sunder_c.h")
    return api
