"""Runs `python ARGS` with every kernel built under AddressSanitizer and UBSan."""

import os
import subprocess
import sys

from tdsl.backends.cpu.building import compiler


def environment():
    """The variables to set, or None if the compiler has no library to preload."""
    library = subprocess.check_output([*compiler.find().command, "-print-file-name=libasan.so"], text=True).strip()
    if not os.path.isabs(library):
        return None
    return {
        "LD_PRELOAD": library,
        "ASAN_OPTIONS": "detect_leaks=0",  # Python frees little at exit
        "_TDSL_CFLAGS": "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -O1",
    }


if __name__ == "__main__":
    variables = environment() or sys.exit("the C compiler has no libasan.so: use gcc")
    os.execve(sys.executable, [sys.executable, *sys.argv[1:]], os.environ | variables)
