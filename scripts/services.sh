# Sourced by ./check after python-env.sh: brings the servers that tests start for themselves.

apt_install() {
    command -v apt-get >/dev/null || return 1
    as_root=
    [ "$(id -u)" = 0 ] || as_root='sudo -n'
    { $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; } >&2
}

bring_services() {
    missing=$(.venv/bin/python -m tests.services.programs services)
    [ -n "$missing" ] || return 0
    # shellcheck disable=SC2086
    apt_install --no-install-recommends $missing ||
        fail "The tests need PostgreSQL and other servers. Install what is missing, as in" \
            "    sudo apt-get install $missing"
    # Debian starts what it installs. Each of these was missing, so nobody relies on it.
    for service in $missing; do
        $as_root systemctl disable --now "$service" >/dev/null 2>&1 ||
            $as_root service "$service" stop >/dev/null 2>&1 || true
    done
}
