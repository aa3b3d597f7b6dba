import json

import pytest

from ehsaas.files import ReadOptions, read_posts


@pytest.fixture
def read(tmp_path):
    """Save text, bytes or a JSON value under a name, and read it."""

    def save_and_read(content, name="posts.csv", *, labels=None, **options):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_posts(path, ReadOptions(**options), labels=labels)

    return save_and_read
