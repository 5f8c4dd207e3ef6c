"""From entries to results: jobs go out to a pool, and what comes back is compared here."""
