"""The things that people do with golfkit, one to a module. Nothing here prints."""
