"""`golf install`: pinned toolchains under the user's data folder, with no root."""
