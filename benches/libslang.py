"""Prints the seconds that Slang's library takes at best for one compilation, once its global session is warm.

Usage: libslang.py SLANGC RUNS SLANGC_ARGUMENT...
"""

import os
import sys
import time
from ctypes import CDLL, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path


def load_library(slangc: Path) -> CDLL:
    """A release has it in `lib`, and the package on PyPI beside the program."""
    folder = slangc.resolve().parent
    paths = [*folder.glob("libslang-compiler.*"), *folder.parent.glob("lib/libslang-compiler.*")]
    if not paths:
        sys.exit(f"there is no libslang-compiler near {slangc}")
    library = CDLL(str(paths[0]))
    library.spCreateSession.restype = library.spCreateCompileRequest.restype = c_void_p
    library.spGetDiagnosticOutput.restype = c_char_p
    return library


def time_compilation(library: CDLL, session: c_void_p, arguments: list[bytes]) -> float:
    """Each request reads the shader and its imports anew, as glslc-rs does."""
    words, size = (c_char_p * len(arguments))(*arguments), c_size_t()
    start = time.perf_counter()
    request = c_void_p(library.spCreateCompileRequest(session))
    if library.spProcessCommandLineArguments(request, words, len(arguments)) < 0 or library.spCompile(request) < 0:
        sys.exit(library.spGetDiagnosticOutput(request).decode())
    library.spGetCompileRequestCode(request, byref(size))
    library.spDestroyCompileRequest(request)
    seconds = time.perf_counter() - start
    if size.value == 0:
        sys.exit("the library gave no module")
    return seconds


def main() -> None:
    slangc, runs, *arguments = sys.argv[1:]
    library = load_library(Path(slangc))
    session = c_void_p(library.spCreateSession(None))
    encoded = [os.fsencode(argument) for argument in arguments]
    # One more run, since the first warms the session up.
    print(min(time_compilation(library, session, encoded) for _ in range(int(runs) + 1)))


if __name__ == "__main__":
    main()
