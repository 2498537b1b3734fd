# Sourced by ./play and ./check. Sets $python to one that is new enough.

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        "$name" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' \
            2>/dev/null && return
    done
    fail "Speed needs Python 3.11 or newer: https://www.python.org/downloads/"
}

python=$(find_python)
