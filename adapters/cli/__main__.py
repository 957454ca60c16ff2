"""`python -m turnlog.adapters.cli` is the `turnlog` command."""

from turnlog.adapters.cli.app import main

if __name__ == "__main__":
    main()
