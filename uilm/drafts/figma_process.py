"""The process in which fig2sketch runs: `python -P figma_process.py FILE.fig`.

It prints the Sketch archive on stdout, and a JSON line for each of the converter's messages on stderr.
"""

import io
import json
import logging
import sys
import zipfile
from typing import Any, NoReturn
from unittest import mock


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps({"message": record.getMessage()})


def _refuse_network(event: str, _arguments: tuple[Any, ...]) -> None:
    if event.startswith(("socket.", "urllib.")):
        raise PermissionError("uilm makes no network request")


def _no_webfont(family: str, style: str) -> NoReturn:
    raise LookupError("fonts are not downloaded")


def _read_string(reader: Any) -> str:
    return bytes(iter(reader.byte, 0)).decode(errors="replace")


def _convert(path: str) -> bytes:
    with mock.patch("os.makedirs"):  # importing it would make a font cache in the user's home folder
        from converter import convert, font
    from converter.config import config
    from figformat import fig2tree, kiwi

    font.get_webfont = _no_webfont
    kiwi.KiwiReader.string = _read_string  # its own never returns where the data ends in a string
    config.salt = b"uilm"  # layer ids derive from it, and must be the same in every run
    converted = io.BytesIO()
    with zipfile.ZipFile(converted, "w") as archive:
        convert.convert_fig_tree_to_sketch(*fig2tree.convert_fig(path, archive), archive)
    return _repacked(converted)


def _repacked(converted: io.BytesIO) -> bytes:
    """Compress the JSON, and leave out the time and the OS of the conversion."""
    packed = io.BytesIO()
    with zipfile.ZipFile(converted) as source, zipfile.ZipFile(packed, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            target.writestr(member, source.read(name), method)
    return packed.getvalue()


def main() -> None:
    sys.addaudithook(_refuse_network)  # in case a release of the converter finds another way out
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    try:
        sys.stdout.buffer.write(_convert(sys.argv[1]))
    except Exception as error:  # it raises plain `Exception`, and whatever a damaged file leads to
        logging.error("%s: %s", type(error).__name__, error)
        sys.exit(1)


if __name__ == "__main__":
    main()
