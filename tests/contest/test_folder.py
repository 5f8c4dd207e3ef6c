"""A build replaces and removes its own files, and no others."""

import hashlib

import pytest

from golfkit import GolfError
from golfkit.contest.folder import BuiltFolder

MANIFEST = ".golfkit-site"


@pytest.fixture
def root(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


def build(root, files, finish=True):
    folder = BuiltFolder(root, "site")
    folder.write(files)
    return folder.remove_stale() if finish else None


def names(root):
    return sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.name != MANIFEST)


def test_stale_files_and_their_empty_folders_go(root):
    build(root, {"a.html": b"1", "b/c/d.html": b"2", "e/f.html": b"3"})
    (root / "e/mine.html").write_bytes(b"mine")
    assert build(root, {"a.html": b"new"}) == []
    assert names(root) == ["a.html", "e", "e/mine.html"]
    assert (root / "a.html").read_bytes() == b"new"


def test_files_of_a_build_that_was_cut_short_are_known(root):
    build(root, {"a.html": b"1", "b.html": b"1"})
    build(root, {"a.html": b"2", "c.bin": b"2"}, finish=False)
    build(root, {})
    assert names(root) == []


def test_the_drafts_of_a_killed_build_go(root):
    build(root, {"a.html": b"1", "b/c.bin": b"source"}, finish=False)
    for name in (".golfkit-0123456789ab", "b/.golfkit-0123456789ab", "b/.golfkit-mine"):
        (root / name).write_bytes(b"source")
    build(root, {"a.html": b"2"})
    assert names(root) == ["a.html", "b", "b/.golfkit-mine"]


def test_anothers_file_is_neither_replaced_nor_claimed(root):
    (root / "a.html").write_bytes(b"mine")
    with pytest.raises(GolfError, match=r"a\.html is not as `golf site` wrote it"):
        build(root, {"a.html": b"page"})
    build(root, {"a.html": b"mine"})
    build(root, {})
    assert (root / "a.html").read_bytes() == b"mine"


def test_an_edited_file_stays_and_is_reported_every_time(root):
    build(root, {"a.html": b"page"})
    (root / "a.html").write_bytes(b"edited")
    with pytest.raises(GolfError, match="left alone"):
        build(root, {"a.html": b"page"})
    assert build(root, {}) == build(root, {}) == [root / "a.html"]
    assert (root / "a.html").read_bytes() == b"edited"


def test_a_manifest_cannot_reach_outside(root, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_bytes(b"mine")
    (root / "up").symlink_to(tmp_path)
    (root / "link.txt").symlink_to(outside)
    digest = hashlib.sha256(b"mine").hexdigest()
    listed = ["../outside.txt", outside, "up/outside.txt", "link.txt", "x" * 999 + ".txt"]
    (root / MANIFEST).write_text("".join(f"{digest}  {name}\n" for name in listed) + "junk")
    build(root, {})
    assert outside.read_bytes() == b"mine"


@pytest.mark.parametrize("link", ["holes", "holes/a.html", MANIFEST])
def test_nothing_is_written_through_a_link(root, tmp_path, link):
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(GolfError, match="is a link"):
        build(root, {"holes/a.html": b"page"})
    assert not (tmp_path / "elsewhere").exists()
