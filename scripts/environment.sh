# Sourced by ./run and ./check, which set $root: makes .venv and installs the project in it.

venv=$root/.venv
case $(uname) in
MINGW* | MSYS*) bin=$venv/Scripts ;; # Git Bash on Windows
*) bin=$venv/bin ;;
esac

fail() {
    echo "$*" >&2
    exit 1
}

find_python() {
    for name in python3 python3.13 python3.12 python3.11 python3.14 python3.15 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "paperfleet needs Python 3.11 or later. Get it from https://www.python.org/downloads/"
}

# install [EXTRA]. It does nothing, and needs no network, until the dependencies change.
install() {
    stamp=$venv/installed${1:+-$1}
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    [ -w "$root" ] || fail "Can't write in $root. Copy it to a folder of your own."
    echo "Installing into .venv. This needs the internet, once, and takes a minute or two." >&2
    if ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear "$venv" >&2 ||
            fail "Can't make an environment. On Debian or Ubuntu: sudo apt install python3-venv"
    fi
    (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}") >&2 ||
        fail "The install failed, with $("$bin/python" --version), for the reason that pip gives above.
If it could not connect, check the internet connection, and run this again.
If it could not build a package, that has no ready-made version for this Python on this system.
Get Python 3.13, run 'python3.13 -m venv --clear $venv', and run this again."
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$venv/installed"
}
