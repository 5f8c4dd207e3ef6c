"""Small pieces that know nothing of workspaces or of running programs."""
