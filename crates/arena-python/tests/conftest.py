import json
import subprocess
import sys
from pathlib import Path

import pytest

ARENA = Path(sys.executable).with_name("arena")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "cache"))


def run(*words, **options):
    return subprocess.run(
        words, capture_output=True, text=True, timeout=120, check=False, **options
    )


def command_json(arguments):
    done = run(ARENA, *arguments.split(), "--json")
    assert done.returncode == 0, done.stderr
    return untimed(json.loads(done.stdout))


def untimed(value):
    if isinstance(value, dict):
        return {key: untimed(item) for key, item in value.items() if not key.endswith("seconds")}
    return [untimed(item) for item in value] if isinstance(value, list) else value
