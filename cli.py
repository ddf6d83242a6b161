"""`python cli.py`, in a checkout: the same program as `tdsl`."""

from tdsl.cli import main

if __name__ == "__main__":
    main()
