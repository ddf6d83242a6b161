"""`tdsl ops`: the op reference, searched."""

import textwrap
from collections.abc import Sequence

from tdsl.cli.reference import OpEntry, sections
from tdsl.errors import ArgumentError
from tdsl.support.suggestions import suggestion


def search(words: Sequence[str]) -> str:
    """An op that is asked for by name comes first and in full; other matches get a line each, by section."""
    wanted, by_title = [_plain(word) for word in words], sections()
    entries = [entry for each in by_title.values() for entry in each]
    named = [entry for entry in entries if _plain("".join(words)) in map(_plain, _names(entry))]
    blocks = [_in_full(entry) for entry in named]
    for title, listed in by_title.items():
        found = [entry for entry in listed if entry not in named and _holds(entry, title, wanted)]
        if found:
            width = max(len(entry.name) for entry in found)
            blocks.append("\n".join([title, *[f"  {each.name:{width}}  {each.doc.splitlines()[0]}" for each in found]]))
    if not blocks:
        names = [name for entry in entries for name in _names(entry)]
        raise ArgumentError(f"no op matches {' '.join(words)}{suggestion(words[0], names)}")
    return "\n\n".join(blocks)


def _plain(text: str) -> str:
    """So that JavaScript's `logSumExp` finds `log_sum_exp`."""
    return text.lower().replace("_", "")


def _names(entry: OpEntry) -> tuple[str, ...]:
    return entry.name, *entry.aliases


def _holds(entry: OpEntry, title: str, words: Sequence[str]) -> bool:
    text = _plain(" ".join([title, *_names(entry), entry.doc]))
    return all(word in text for word in words)


def _in_full(entry: OpEntry) -> str:
    aliases = f"\n\nAlso called {', '.join(entry.aliases)}." if entry.aliases else ""
    return f"{entry.call}\n{textwrap.indent(entry.doc + aliases, '    ')}"
