"""Lists the flagged pairs in a folder: `alike.py copied FOLDER` or `alike.py same FOLDER`."""

import json
import os
import sys
import tempfile
from contextlib import ExitStack
from ctypes import CDLL, Structure, byref, create_string_buffer
from ctypes import c_char, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

akin = CDLL("libakin.0.1.dylib" if sys.platform == "darwin" else "libakin.so.0.1")
libc = CDLL(None)
libc.fopen.restype = c_void_p

WAS_IT_COPIED, DOES_IT_DO_THE_SAME = 0, 1  # akin_question
INPUT_SUBMISSIONS, INPUT_FILES = 0, 3  # akin_input_role
FORMAT_JSON = 3  # akin_format
DEFAULTS = ("defaults", c_char * 512)  # Zeros, for the members of a struct that are not set here.


class Input(Structure):
    _fields_ = [("role", c_int), ("path", c_char_p), DEFAULTS]


class Options(Structure):
    _fields_ = [("question", c_int), DEFAULTS]


class ReportOptions(Structure):
    _fields_ = [("format", c_int), DEFAULTS]


def call(function: Any, *arguments: object) -> None:
    error = create_string_buffer(512)  # akin_error
    if function(*arguments, error):
        sys.exit(os.fsdecode(error.value))


def check(folder: str, same: bool) -> Any:
    """Returns what `--format json` prints."""
    source = Input(INPUT_FILES if same else INPUT_SUBMISSIONS, os.fsencode(folder))
    options = Options(DOES_IT_DO_THE_SAME if same else WAS_IT_COPIED)
    collection, result = c_void_p(), c_void_p()
    with ExitStack() as stack, tempfile.NamedTemporaryFile() as report:
        call(akin.akin_collection_read, byref(collection), byref(source), c_size_t(1), None)
        stack.callback(akin.akin_collection_free, collection)
        call(akin.akin_check, byref(result), collection, byref(options))
        stack.callback(akin.akin_result_free, result)
        stream = c_void_p(libc.fopen(os.fsencode(report.name), b"w"))
        stack.callback(libc.fclose, stream)
        call(akin.akin_result_write, result, stream, byref(ReportOptions(FORMAT_JSON)))
        return json.load(report)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("copied", "same"):
        sys.exit("usage: alike.py copied|same FOLDER")
    report = check(sys.argv[2], same=sys.argv[1] == "same")
    for notice in report["skipped"]:
        print(f"skipped {notice['path']}: {notice['reason']}", file=sys.stderr)
    for submission in report["submissions"]:
        if submission["standing"] != "judged":
            print(f"{submission['name']}: {submission['standing']}", file=sys.stderr)
    for pair in report["pairs"]:
        print(f"{pair['a']}\t{pair['b']}\t{pair['score']:.2f}")
