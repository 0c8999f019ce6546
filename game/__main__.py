"""`python -m game` is the `dodgeball` command."""

from game.cli import main

raise SystemExit(main())
