# shellcheck shell=bash
# What deploy/demo and tests/run both do first: install whatever is missing.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$checkout/.venv
# shellcheck disable=SC2034  # for the scripts that source this
SERVER_PACKAGES=(
    ca-certificates zip=zip mariadb-server-core mariadb-client-core redis-server
    php-cli php-gd php-mbstring php-mysql php-redis php-xml
)

require_versions() {
    local python node old=()
    python=$(python3 -c 'import platform; print(platform.python_version())' 2>/dev/null) || true
    node=$(node --version 2>/dev/null) || true
    is_at_least 3.15 "$python" || old+=("Python 3.15 or later, but python3 is ${python:-missing}")
    is_at_least 26 "${node#v}" || old+=("Node.js 26 or later, but node is ${node:-missing}")
    command -v npm >/dev/null || old+=("npm, which comes with Node.js")
    ((${#old[@]})) || return 0
    fail "$(printf 'This needs %s.\n' "${old[@]}")
Take them from python.org and nodejs.org, or both from conda-forge, and put them first on the PATH:
    micromamba create -y -p ~/affinitas-tools -c conda-forge python=3.15 nodejs=26
    export PATH=~/affinitas-tools/bin:\$PATH"
}

is_at_least() {
    printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet
}

# Each argument is a package, or COMMAND=PACKAGE if that command will do wherever it came from.
install_packages() {
    local wanted missing=() sudo=()
    for wanted in "$@"; do
        if [[ $wanted == *=* ]]; then
            command -v "${wanted%=*}" >/dev/null || missing+=("${wanted#*=}")
        elif [[ $(dpkg-query -Wf '${db:Status-Status}' "$wanted" 2>/dev/null) != installed ]]; then
            missing+=("$wanted")
        fi
    done
    ((${#missing[@]})) || return 0

    command -v apt-get >/dev/null || fail "This needs Debian or Ubuntu."
    if ((EUID)); then
        command -v sudo >/dev/null || fail "Ask root to run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    # Another vendor's broken source fails the update, and does not matter here.
    "${sudo[@]}" apt-get -qq update >&2 || true
    quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -y -o DPkg::Lock::Timeout=300 --no-install-recommends install "${missing[@]}"
}

# Keeps .venv in step with pyproject.toml. The argument is pip's list of extras, such as [test].
install_python() {
    local stamp=$venv/affinitas$1.stamp wanted
    wanted=$(sha256sum "$checkout/pyproject.toml" && python3 --version)
    (
        flock 9
        [[ $(cat "$stamp" 2>/dev/null) == "$wanted" && -x $venv/bin/python ]] && exit
        echo "Installing the Python packages into $venv" >&2
        [[ $("$venv/bin/python" --version 2>&1) == "$(python3 --version)" ]] ||
            quietly python3 -m venv --clear "$venv"
        cd "$checkout" && quietly "$venv/bin/python" -m pip install --editable ".$1"
        [[ -z $1 ]] || quietly "$venv/bin/python" -m pip install --no-deps --group stubs
        echo "$wanted" | tee "$stamp" >"$venv/affinitas.stamp" # extras include the plain package
    ) 9<"$checkout/pyproject.toml"
}

# Shows a command's output only if it fails.
quietly() {
    local said
    said=$("$@" 2>&1) || fail "$said"$'\n'"This failed: $*"
}

fail() {
    echo "$1" >&2
    exit 2
}
