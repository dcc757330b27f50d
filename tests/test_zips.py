import io
import struct
import tracemalloc
import zipfile

import pytest

from support.replay_files import zipped
from sweeper import zips
from sweeper.errors import FormatError

# bzip2 is left out, because it unpacks a whole block of up to 45 MB at the least.
METHODS = ["ZIP_DEFLATED", "ZIP_LZMA", "ZIP_ZSTANDARD"]


@pytest.mark.parametrize("method", [name for name in METHODS if hasattr(zipfile, name)])
def test_a_member_that_understates_its_size_is_refused_in_little_memory(method):
    size = 24 << 20
    data = bytearray(zipped({"a.avf": bytes(size), "b.avf": b"honest"}, getattr(zipfile, method)))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, 10)
    false, honest = zips.members(io.BytesIO(data))
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match="damaged"):
            false.read()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size / 2
    assert honest.read() == b"honest"
