import pytest

from tinyreg.io import read_csv


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """`read_csv`, for a file that holds this text."""
    path = tmp_path_factory.mktemp("reading") / "data.csv"

    def read(text, **options):
        path.write_bytes(text.encode())
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(path.parent)  # The folder's name would put more digits into a message.
            return read_csv(path.name, **options)

    return read
