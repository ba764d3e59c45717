"""Writes all that follows from the C API's headers. Run `python3 bindings/generate` after changing one."""

import argparse
import sys
from pathlib import Path

import cpp
import csharp
import typescript
from model import read_api


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if anything is out of step")
    parser.add_argument("--web", action="store_true", help="write the web package's file, which is not committed")
    options = parser.parse_args()

    bindings = Path(__file__).resolve().parent.parent
    api = read_api(bindings / "c/include")
    if options.web:
        files = {"web/src/api.ts": typescript.write(api)}
    else:
        files = {f"dotnet/Generated/{name}": text for name, text in csharp.write(api).items()}
        files["c/src/types.inl"] = cpp.write(api)

    stale = [name for name, text in files.items()
             if not (bindings / name).exists() or (bindings / name).read_text(encoding="utf-8") != text]
    for name in stale:
        if options.check:
            print(f"bindings/{name} is stale: run python3 bindings/generate")
        else:
            (bindings / name).write_text(files[name], encoding="utf-8", newline="\n")
    missing = cpp.missing_fields(api, bindings.parent / "include/sunder")
    for field in missing:
        print(f"The C API lacks {field}: add it at the end of its record")
    return int(options.check and bool(stale or missing))


sys.exit(main())
