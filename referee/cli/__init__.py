"""The `referee` command. Each subcommand imports only what it needs, to start quickly."""

import atexit
import gc
import io
import os
import sys

from referee.cli.commands import app
from referee.errors import SetUpError


def main() -> None:
    # Collecting garbage among the libraries, as they load and on the way out, is a fifth of a
    # short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # cron may give it an ASCII locale
    try:
        app(prog_name="referee")
    except SetUpError as error:
        sys.exit(f"referee: {error}")
    except BrokenPipeError:
        # Python would complain again when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        sys.exit(
            f"referee: {error.filename}: {error.strerror}"
            if error.filename
            else f"referee: {error}"
        )
