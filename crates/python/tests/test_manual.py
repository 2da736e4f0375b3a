import doctest
import re
import runpy

import navbake


def test_the_guides_code_runs(repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (repository / "docs" / "python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    (tmp_path / "guide.py").write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path("guide.py")


def test_the_packages_own_example_is_true():
    assert doctest.testmod(navbake) == (0, 3)
