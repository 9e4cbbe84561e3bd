from tests.storage.conftest import no_sync  # noqa: F401
