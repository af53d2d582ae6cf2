"""`python -m perfwidgets` is the same as the `perfwidgets` command."""

from .cli import main

raise SystemExit(main())
