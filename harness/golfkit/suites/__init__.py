"""The harness as pytest sees it: the regression checks, and the timings of `golf bench`."""
