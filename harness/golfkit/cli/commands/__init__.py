"""One module to a command, with `configure(parser)` and `run(options, console)`.

The module's docstring is the command's help.
"""
