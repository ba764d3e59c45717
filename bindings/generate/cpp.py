"""Writes the list that pairs each C type with its C++ namesake, field by field. bindings/c/src/maps.h reads it."""

import re
import textwrap
from pathlib import Path

from model import PRIMITIVE_SIZES, Api, Struct, pascal

# The C++ types whose names do not follow from the C names. None marks a scalar that has no C++ enumeration.
NATIVE_NAMES = {
    "sunder_mesh": "MeshView",
    "sunder_asset_info": "Asset",
    "sunder_recording": "SetPiece",
    "sunder_clip_key": "Clip::Key",
    "sunder_cutter_kind": "Cutter::Kind",
    "sunder_effect_kind": "Effect::Kind",
    "sunder_request_kind": "Request::Kind",
    "sunder_opening_change": "OpeningChanged::Kind",
    "sunder_fate": "Stencil::Fate",
    "sunder_client_phase": "Client::Phase",
    "sunder_player_phase": "SetPiecePlayer::Phase",
    "sunder_preset": None,
    "sunder_wall_preset": None,
}

# C++ fields that C reaches in another way.
NOT_IN_C = {"SurfaceDef::material", "SurfaceDef::placement", "SetPiece::intact", "SetPiece::aftermath"}


def native(name: str) -> str | None:
    if name.startswith("sunder_flat_"):
        return "flat::" + pascal(name.removeprefix("sunder_flat_"))
    return NATIVE_NAMES.get(name, pascal(name))


def is_plain(api: Api, name: str) -> bool:
    """Whether any bits are valid for it and it holds no pointer, so that C and C++ can share its memory."""
    if name in api.structs:
        struct = api.structs[name]
        return not struct.is_record and all(
            not item.pointers and not item.is_optional and is_plain(api, item.type) for item in struct.fields)
    if name in api.scalars:
        return not api.scalars[name].is_enum
    return name in PRIMITIVE_SIZES and name != "bool"


def struct_entry(api: Api, struct: Struct) -> str:
    if api.is_hooks(struct.name):
        return f"HOOKS({struct.name})"
    if is_plain(api, struct.name):
        kind, fields = "PLAIN", [f"SAME({item.name})" for item in struct.fields]
    else:
        kind = "RECORD" if struct.is_record else "VALUE"
        fields = [f"{'MAYBE' if item.is_optional else 'FIELD'}({item.name})" for item in struct.fields]
    return f"{kind}({struct.name}, {native(struct.name)}, {' '.join(fields)})"


def missing_fields(api: Api, include: Path) -> list[str]:
    """The fields of the C++ headers that their C namesakes lack. The compiler finds the opposite case."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in include.glob("*.h")}
    flat, others = texts.pop("flat"), "".join(texts.values())
    missing = []
    for struct in api.structs.values():
        name = str(native(struct.name))
        pattern = rf"^struct {name.removeprefix('flat::')}\b[^;{{]*\{{$(.*?)^\}};"
        for body in re.findall(pattern, flat if name.startswith("flat::") else others, re.MULTILINE | re.DOTALL):
            fields = re.findall(r"^    (?!static|enum|struct|/)\w[^(={;\n]* (\w+)(?:;|\{| =)", body, re.MULTILINE)
            missing += [f"{name}::{field}" for field in fields if all(item.name != field for item in struct.fields)]
    return [field for field in missing if field not in NOT_IN_C]


def write(api: Api) -> str:
    entries = [f"{'LIST' if span.is_list else 'SPAN'}({span.name})" for span in api.spans.values()]
    for scalar in api.scalars.values():
        if scalar.is_enum and native(scalar.name):
            names = " ".join(f"NAME({name},{value})" for name, value, _ in scalar.constants)
            entries.append(f"ENUM({native(scalar.name)}, {len(scalar.constants)}, {names})")
    entries += [struct_entry(api, struct) for struct in api.structs.values()]
    lines = [textwrap.fill(entry, 120, subsequent_indent="    ") for entry in entries]
    return "\n".join(["// Written by bindings/generate from the C headers.", "// clang-format off", *lines, ""])
