"""Bytes into text, for programs and tables as editors and spreadsheets save them."""


def decoded(data: bytes) -> str | None:
    """The text, or None if the bytes are not text."""
    from charset_normalizer import from_bytes

    # The library scores samples as prose, which notation and numbers are not. With a sample of one character and no
    # limit on its score, only whether the bytes are valid counts.
    text = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    return None if text is None or "\0" in str(text) else str(text)
