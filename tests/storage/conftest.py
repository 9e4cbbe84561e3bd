import os

import pytest


@pytest.fixture(autouse=True)
def no_sync(monkeypatch):
    """These tests save thousands of times, and none of them can cut the power."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
