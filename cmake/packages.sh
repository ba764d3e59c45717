# shellcheck shell=bash
# The Debian packages of each job, and how they are installed. Read by `run` and `.ci/run`.
# shellcheck disable=SC2034 # Those scripts use the lists.

build_packages=(g++ cmake ninja-build)
tool_packages=(pkg-config libassimp-dev zlib1g-dev libcli11-dev libfmt-dev libglm-dev libmeshoptimizer-dev libstb-dev
    libtinygltf-dev nlohmann-json3-dev libbullet-dev libbox2d-dev libenet-dev)
test_packages=(libgtest-dev libpolyclipping-dev libeigen3-dev)
bench_packages=(voro++-dev libpolyclipping-dev libeigen3-dev)
sandbox_packages=(libsdl2-dev libepoxy-dev libimgui-dev libegl1 libegl-mesa0 libgl1-mesa-dri libopenal-dev librecast-dev
    fonts-dejavu-core)

# Installs those of its arguments that are missing. Without dpkg it leaves CMake to say what it cannot find.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    # One unreachable repository fails the update, but need not stop the installation.
    "${as_root[@]}" apt-get update -qq </dev/null || true
    # Dear ImGui's back ends are sources under /usr/share/doc, which slim images tell dpkg to leave out.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 -o 'DPkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' \
        "${missing[@]}" </dev/null >/dev/null
}

# Puts Jolt, which Debian lacks, into the prefix $1 and marks it with $1/.installed. If it cannot, it says why, once.
install_jolt() {
    local prefix=$1 installer reason failed="Jolt could not be installed"
    [[ ! -f $prefix/.installed ]] || return 0
    local skipped=
    [[ ! -f $prefix.skipped ]] || skipped=$(<"$prefix.skipped")
    mkdir -p "$(dirname "$prefix")"
    installer=$(type -P micromamba || type -P mamba || type -P conda || true)

    if [[ -z $installer ]]; then
        reason="Jolt needs micromamba, mamba or conda"
    elif ! grep -qsw avx2 /proc/cpuinfo; then
        reason="Jolt's package needs a processor with AVX2"
    elif [[ $skipped == "$failed"* ]]; then
        return 0
    else
        echo "Installing Jolt"
        rm -rf "$prefix" "$prefix.skipped"
        if "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            jolt-physics=5.5 </dev/null >/dev/null; then
            touch "$prefix/.installed"
            return 0
        fi
        rm -rf "$prefix"
        reason="$failed (delete $prefix.skipped to try again)"
    fi
    [[ $reason == "$skipped" ]] || echo "$reason, so Bullet is used"
    echo "$reason" >"$prefix.skipped"
}
