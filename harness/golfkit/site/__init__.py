"""The leaderboard as a static web site. Its libraries come with the `site` extra."""
