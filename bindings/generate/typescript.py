"""Writes the types, the memory layouts and the classes of the web package, for 32-bit WebAssembly."""

from model import DEFAULT_ARGUMENTS, PRIMITIVE_SIZES, Api, Function, Struct, Variable, camel, pascal

# A page has one thread and one allocator, so these have no meaning there.
LEFT_OUT = {"sunder_tasks", "sunder_job_system", "sunder_allocator", "sunder_region_store", "sunder_progress"}

# Records that may be left out when they are a function's last argument.
OPTIONAL = {"sunder_prepare_def", "sunder_workspace_def", "sunder_fracture_def", "sunder_world_def", "sunder_placing",
            "sunder_server_def", "sunder_client_def", "sunder_occluder_query", "sunder_material"}

TYPED_ARRAYS = {"uint8_t": "Uint8Array", "uint16_t": "Uint16Array", "uint32_t": "Uint32Array", "float": "Float32Array",
                "double": "Float64Array"}


def comment(doc: str, indent: str = "") -> list[str]:
    return [f"{indent}/** {doc} */"] if doc else []


def aligned(offset: int, alignment: int) -> int:
    return (offset + alignment - 1) // alignment * alignment


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api

    def measure(self, item: Variable) -> tuple[int, int]:
        """Its size and alignment."""
        api = self.api
        if item.pointers or item.type in api.handles or item.type in api.callbacks:
            size = alignment = 4
        elif item.type in api.spans:
            size, alignment = 8, 4
        elif item.type in api.structs:
            _, size, alignment = self.lay_out(api.structs[item.type])
        else:
            size = alignment = PRIMITIVE_SIZES[self.primitive(item.type)]
        return size * max(item.length, 1), alignment

    def lay_out(self, struct: Struct) -> tuple[list[tuple[int, int]], int, int]:
        """The offset of each field and of the flag before it, and the size and alignment of the whole."""
        end, widest = (4, 4) if struct.is_record else (0, 1)
        offsets = []
        for item in struct.fields:
            size, alignment = self.measure(item)
            offsets.append((aligned(end + item.is_optional, alignment), end))
            end, widest = offsets[-1][0] + size, max(widest, alignment)
        return offsets, aligned(end, widest), widest

    def primitive(self, name: str) -> str:
        return self.api.scalars[name].base if name in self.api.scalars else name

    def flat_form(self, element: str) -> tuple[str, int] | None:
        """The typed array that holds a run of these, and how many of its numbers each takes."""
        fields = self.api.structs[element].fields if element in self.api.structs else []
        if "vec" in element and element in self.api.structs:
            return TYPED_ARRAYS[fields[0].type], len(fields)
        return (TYPED_ARRAYS[self.primitive(element)], 1) if self.primitive(element) in TYPED_ARRAYS else None

    def type_of(self, item: Variable) -> str:
        name = item.type
        if item.length:
            return f"{self.type_of(Variable('', name))}[]"
        if span := self.api.spans.get(name):
            flat = self.flat_form(span.element)
            return flat[0] if flat else f"{self.type_of(Variable('', span.element))}[]"
        if name in PRIMITIVE_SIZES:
            return "boolean" if name == "bool" else "bigint" if name.endswith("64_t") else "number"
        return {"char": "string", "void": "void"}.get(name) or pascal(name)

    def codec(self, item: Variable) -> str:
        api, name = self.api, item.type
        if item.length:
            return f"c.fixed({self.codec(Variable('', name))}, {item.length})"
        if item.is_text:
            return "c.text"
        if item.pointers:
            return f"c.pointer({camel(name)}Codec)"
        if name in api.handles:
            return f"c.handle(() => {pascal(name)})"
        if span := api.spans.get(name):
            if flat := self.flat_form(span.element):
                return f"c.numbers({flat[0]}, {flat[1]})"
            return f"c.array({self.codec(Variable('', span.element, int(span.is_list)))})"
        if name in api.structs or (name in api.scalars and api.scalars[name].is_enum):
            return f"{camel(name)}Codec"
        return f"c.{self.primitive(name).removesuffix('_t')}"

    def scalars(self) -> list[str]:
        lines = []
        for scalar in self.api.scalars.values():
            name = pascal(scalar.name)
            values = ", ".join(f"{camel(constant)}: {value}" for constant, value, _ in scalar.constants)
            lines += comment(scalar.doc)
            if scalar.is_enum:
                names = " | ".join(repr(camel(constant)) for constant, _, _ in scalar.constants)
                lines += [f"export type {name} = {names};",
                          f"const {camel(scalar.name)}Codec = c.enumeration({{ {values} }});"]
            else:
                lines.append(f"export type {name} = {self.type_of(Variable('', scalar.base))};")
                lines += [f"export const {name} = {{ {values} }} as const;"] * bool(values)
        return lines

    def member(self, item: Variable) -> tuple[str, str]:
        """A field's declaration and its codec. A callback is given neither its context nor a place for results."""
        if callback := self.api.callbacks.get(item.type):
            told = [each for each in callback.parameters[1:] if each.is_const or not each.pointers]
            parameters = ", ".join(f"{camel(each.name)}: {self.type_of(each)}" for each in told)
            codecs = ", ".join(self.codec(each) if each in told else "null" for each in callback.parameters[1:])
            result = "null" if callback.result.type == "void" else self.codec(callback.result)
            return (f"{camel(item.name)}: ({parameters}) => {self.type_of(callback.result)};",
                    f"c.callback('{camel(item.name)}', {result}, [{codecs}])")
        may_lack = item.is_optional or item.type in self.api.handles or self.api.is_hooks(item.type)
        return f"{camel(item.name)}{'?' * may_lack}: {self.type_of(item)};", self.codec(item)

    def struct(self, struct: Struct) -> list[str]:
        offsets, size, _ = self.lay_out(struct)
        members, fields = [], []
        for item, (offset, flag) in zip(struct.fields, offsets):
            if item.type != "void" and item.type not in LEFT_OUT:
                declaration, codec = self.member(item)
                members += [*comment(item.doc, "  "), f"  {declaration}"]
                fields.append(f"  ['{camel(item.name)}', {codec}, {offset}{f', {flag}' * item.is_optional}],")
        form = "hooks" if self.api.is_hooks(struct.name) else "record" if struct.is_record else "value"
        return [*comment(struct.doc), f"export interface {pascal(struct.name)} {{", *members, "}",
                f"const {camel(struct.name)}Codec = c.{form}('{struct.name}', {size}, [", *fields, "]);"]

    def parameters(self, inputs: list[Variable]) -> str:
        listed = [f"{camel(item.name)}: Given<{self.type_of(item)}>" for item in inputs]
        if inputs and inputs[-1].name in DEFAULT_ARGUMENTS:
            listed[-1] += f" = {DEFAULT_ARGUMENTS[inputs[-1].name]}"
        elif inputs and inputs[-1].type in OPTIONAL:
            listed[-1] = listed[-1].replace(":", "?:", 1)
        return ", ".join(listed)

    def function(self, function: Function) -> tuple[str, list[str]]:
        """The constant that calls it, and the member or function that users see."""
        api, short = self.api, self.api.short_name(function)
        inputs, out = function.inputs[api.is_method(function):], function.out
        returned, result = "void", "null"
        if function.result.pointers:
            returned, result = self.type_of(function.result), f"{self.codec(function.result)}, true"
        elif out:
            returned = self.type_of(out) + " | undefined" * (out.name == "found")
            result = "c.made" if short == "create" else self.codec(Variable("", out.type, out.pointers - 1))
        codecs = ", ".join(self.codec(item) for item in function.inputs)
        constant = f"const {function.name} = bind('{function.name}', [{codecs}], {result});"
        passed = ["this"] * api.is_method(function) + [camel(item.name) for item in inputs]
        call = f"{function.name}({', '.join(passed)})"
        head = f"{camel(short)}({self.parameters(inputs)}): {returned}"
        body = f"return {call} as {returned};" if returned != "void" else f"{call};"
        if short == "create":
            head, body = f"constructor({self.parameters(inputs)})", f"super(() => {call} as Made);"
        elif api.is_property(function):
            head = f"get {camel(short.removeprefix('get_'))}(): {returned}"
        elif not api.is_method(function):
            head = ("static " if api.owner(function) else "export function ") + head
        return constant, [*comment(function.doc), f"{head} {{ {body} }}"]

    def is_offered(self, function: Function) -> bool:
        by_hand = ("sunder_last_error", "sunder_defaults", "sunder_size_of")
        return function.name not in by_hand and not function.name.endswith("_destroy")

    def functions(self, handle: str | None) -> list[str]:
        written = [self.function(function) for function in self.api.functions_of(handle) if self.is_offered(function)]
        constants, members = [constant for constant, _ in written], [line for _, lines in written for line in lines]
        if handle is None:
            return constants + members
        if not any(line.startswith("constructor") for line in members):
            members.insert(0, "private constructor() { super(() => ({ id: 0, contexts: [] })); }")
        return [*constants, *comment(self.api.handles[handle]), f"export class {pascal(handle)} extends Handle {{",
                f"  protected override get type(): string {{ return '{handle}'; }}",
                *["  " + line for line in members], "}"]


def write(api: Api) -> str:
    writer = Writer(api)
    lines = ["// Written by bindings/generate from the C headers.", "import { bind } from './bind.js';",
             "import * as c from './codecs.js';", "import type { Given } from './given.js';",
             "import { Handle, type Made } from './handle.js';", *writer.scalars()]
    for struct in api.structs.values():
        if struct.name not in LEFT_OUT:
            lines += ["", *writer.struct(struct)]
    for handle in [*api.handles, None]:
        if handle not in LEFT_OUT:
            lines += ["", *writer.functions(handle)]
    return "\n".join([*lines, ""])
