"""Files, text, TOML and the cache. Nothing here knows about golf."""
