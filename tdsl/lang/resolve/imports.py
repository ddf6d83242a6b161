"""Follows a file's imports. Their texts are gathered once, so that a kernel never needs the files again."""

from collections.abc import Callable
from pathlib import PurePath

from tdsl.errors import ProgramError
from tdsl.ir.limits import MOST_NESTING, deep_stack
from tdsl.lang.resolve.definitions import Scope
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.parse import parse
from tdsl.support.suggestions import did_you_mean

SUFFIX = ".tdsl"

Imported = tuple[tuple[str, str], ...]  # the text of each file, by the name that it is imported by
Read = Callable[[syntax.Name], str]


def scopes_of(module: syntax.Module, filename: str | None, read: Read) -> list[Scope]:
    """That of the module, and then those of all the files that it needs."""
    path, files = PurePath(filename or ""), dict[str, Scope]()

    def scope(module: syntax.Module, chain: tuple[str, ...]) -> Scope:
        return Scope(module.definitions, [(each.alias, find(each, chain)) for each in module.imports])

    def find(wanted: syntax.Import, chain: tuple[str, ...]) -> syntax.Fn | syntax.Def:
        file, name = wanted.file.text + SUFFIX, wanted.name.text
        if file in chain:
            cycle = " imports ".join([*chain[chain.index(file) :], file])
            raise ProgramError(
                f"imports may not form a cycle, but {cycle}", wanted.span, hint="move what they share to a third file"
            )
        if len(chain) > MOST_NESTING:
            raise ProgramError(f"files may import one another at most {MOST_NESTING} deep", wanted.span)
        if file not in files:
            files[file] = scope(parse(read(wanted.file), str(path.parent / file)), (*chain, file))
        if name not in (known := files[file].visible):
            raise ProgramError(
                f"{file} has no def or fn called {name}", wanted.name.span, hint=did_you_mean(name, known)
            )
        return known[name]

    return [scope(module, (path.name,)), *files.values()]


def reader_of(imported: Imported) -> Read:
    texts = dict(imported)

    def read(name: syntax.Name) -> str:
        if name.text not in texts:
            hint = f"save this text beside {name.text}{SUFFIX}, and use tdsl.compile_file; or paste the definitions in"
            raise ProgramError("only a file can import", name.span, hint=hint)
        return texts[name.text]

    return read


@deep_stack()
def gather(text: str, filename: str, read: Read) -> Imported:
    """All that a file imports, itself or through others."""
    found: dict[str, str] = {}
    if "import" in text:  # most files need not be parsed twice
        scopes_of(parse(text, filename), filename, lambda name: found.setdefault(name.text, read(name)))
    return tuple(found.items())
