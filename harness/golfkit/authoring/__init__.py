"""Making workspaces and holes, and checking that they hold together."""
