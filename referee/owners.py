"""Leaves a club's files to the club's user, even when root has made them."""

import os
from pathlib import Path


def hand_over(file: Path) -> None:
    """To the owner of its folder, or one command under sudo would lock the service out."""
    if os.geteuid() == 0 and (folder := file.parent.stat()).st_uid != 0:
        os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)
