"""Finds each service's program. Run, it prints the Debian packages that are missing."""

import os
import shutil
from pathlib import Path

PACKAGES = {
    "postgres": "postgresql",
    "pgbouncer": "pgbouncer",
    "redis-server": "redis-server",
    "nginx": "nginx",
    "caddy": "caddy",
}


def find(name):
    # Debian keeps PostgreSQL's programs off the PATH, and nginx off an ordinary user's.
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = [*map(str, versions), os.environ["PATH"], "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(places))


def program(name):
    if found := find(name):
        return found
    raise FileNotFoundError(f"the tests need {name}; ./check installs it")


if __name__ == "__main__":
    print(*(package for name, package in PACKAGES.items() if not find(name)))
