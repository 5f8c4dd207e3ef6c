"""What a sandbox may see and do, and the kernel's ways to enforce that."""
