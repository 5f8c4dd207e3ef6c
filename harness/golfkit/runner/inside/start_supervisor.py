"""Python compiles a script at every start, but a module only once."""

from supervisor import main

main()
