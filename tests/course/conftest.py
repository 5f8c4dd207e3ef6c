import json
import tomllib

import pytest

from support import Course, snapshot


class Club(Course):
    """An empty workspace, with sources to import kept beside it."""

    def source(self, name, content):
        """A file, or a folder if `content` maps the `.in` names and the like to their contents."""
        if isinstance(content, dict) and not name.endswith(".json"):
            for inner, text in content.items():
                self.write(f"../sources/{name}/{inner}", text)
            return f"../sources/{name}"
        is_raw = isinstance(content, str | bytes)
        self.write(f"../sources/{name}", content if is_raw else json.dumps(content))
        return f"../sources/{name}"

    def bring(self, name, content, *options, hole="h"):
        return self.run("import", hole, self.source(name, content), *options, expect=0)

    def refusal(self, *words):
        """The message of a command that must fail and write nothing."""
        before = snapshot(self.root), sorted(self.root.rglob("*"))
        done = self.run(*words, expect=2)
        assert (snapshot(self.root), sorted(self.root.rglob("*"))) == before
        return done.stderr

    def text(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def settings(self, hole="h"):
        return tomllib.loads(self.text(f"cases/{hole}/hole.toml"))

    def published(self, hole="h"):
        cases = tomllib.loads(self.text(f"cases/{hole}/published.toml"))["cases"]
        return {name: (case["input"], case["output"]) for name, case in cases.items()}

    def verdicts(self, *programs, hole="h"):
        paths = [self.write(f"../attempt{n}.py", text) for n, text in enumerate(programs)]
        return [result["verdict"] for result in self.results("judge", hole, *paths)]


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club")
