import sys

from golfkit.cli import main

sys.exit(main())
