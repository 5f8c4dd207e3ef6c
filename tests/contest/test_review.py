import json

from support import RIGHT, Course


def test_only_new_entries_are_judged_and_other_changes_are_refused(course, tmp_path):
    proposal = Course(tmp_path / "proposal")
    course.write("golf/double/gone.py", RIGHT)
    for side in (course, proposal):
        side.write("golf/double/old.py", "print(2)")
    proposal.write("golf/double/new.py", RIGHT)
    proposal.write("golf/nowhere/new.py", RIGHT)
    (proposal.root / "golf/double/link.py").symlink_to(course.root / "reference/double.py")
    done = course.run("review", proposal.root, "--seconds", "0", "--format", "json", expect=1)
    report = json.loads(done.stdout)
    assert [(r["entry"], r["verdict"]) for r in report["results"]] == [("new.py", "passed")]
    removed, link, stray = report["refused"]
    assert "gone.py is removed" in removed
    assert "not a plain file" in link
    assert "no hole named nowhere" in stray
