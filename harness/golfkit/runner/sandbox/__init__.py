"""Running a job in a sandbox, within its limits. It knows commands, and no language."""
