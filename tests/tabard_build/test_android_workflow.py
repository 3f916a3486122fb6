import os
import re
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

WORKFLOW = (Path(__file__).parents[2] / ".github/workflows/android.yml").read_text()


@pytest.mark.parametrize(
    ("keystore", "password", "unpacked"),
    [("", "secret", []), ("a2V5", "", []), ("a2V5", "secret", [b"key"])],
)
def test_a_release_needs_the_signing_key(tmp_path, keystore, password, unpacked):
    script = dedent(re.search(r"run: \|\n((?: {10}.*\n)+)", WORKFLOW)[1])
    secrets = {"KEYSTORE": keystore, "PASSWORD": password, "RUNNER_TEMP": str(tmp_path)}
    step = subprocess.run(["bash", "-ec", script], env=os.environ | secrets, capture_output=True)
    assert (step.returncode == 0) == bool(unpacked)
    assert [file.read_bytes() for file in tmp_path.glob("upload.jks")] == unpacked
