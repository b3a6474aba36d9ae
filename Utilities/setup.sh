# shellcheck shell=bash
# SPDX-License-Identifier: BSD-3-Clause
# What the commands in this folder share. They source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

fail() {
  echo "$*" >&2
  exit 1
}

# Prints the packages that packages.txt lists in the given groups.
packages_in() {
  awk -v groups=" $* " '
    /^\[/ { wanted = index(groups, " " substr($0, 2, length($0) - 2) " "); next }
    wanted && /^[a-z]/ { print $1 }' "$root/Utilities/packages.txt"
}

# Installs what is missing of the given groups. Other systems are left to CMake, which names what
# it cannot find.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    command -v cmake >/dev/null ||
      fail "CMake is missing. Install your system's equivalents of: $(packages_in "$@" | xargs)"
    return
  fi
  local package missing=() as_root=()
  for package in $(packages_in "$@"); do
    [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "About to install: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "That takes root. Have them installed, and run this again."
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Under sudo, starts the calling command again as its user, who could not remove root's files.
leave_sudo() {
  if ((EUID == 0 && ${SUDO_UID:-0} != 0)) && [[ $(stat -c %u "$root") == "$SUDO_UID" ]]; then
    exec runuser -u "$SUDO_USER" -- bash "$0" "$@"
  fi
}

configure() {
  local generator=()
  if [[ ! -e $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "${generator[@]}" "$@" ||
    fail "CMake names what is missing above. For a ParaView of your own, set CMAKE_PREFIX_PATH."
}

compile() {
  cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
