"""Bytes into text, for programs and tables as editors and spreadsheets save them."""

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]


def decoded(data: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    from charset_normalizer import from_bytes

    # Notation and numbers look like noise to a judge of prose, so take the strictest encoding that fits.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default="\0"))
    return None if "\0" in text else text
