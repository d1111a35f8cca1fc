# shellcheck shell=bash
# Shared by the scripts. All that these functions print goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

is_supported_debian() {
  grep -qx 'ID=debian' /etc/os-release 2>/dev/null && grep -qxE 'VERSION_ID="1[23]"' /etc/os-release
}

apt_install() {
  local elevate=()
  ((EUID == 0)) || elevate=(sudo)
  echo "Installing $*"
  "${elevate[@]}" apt-get update -qq
  "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
} >&2

# Installs what is missing of the given groups of packages.txt.
require_packages() {
  local group names name installed missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' 2>/dev/null || true)
  while read -r group names; do
    [[ " $* " == *" $group "* ]] || continue
    for name in $names; do
      [[ $'\n'$installed$'\n' == *$'\n'"installed $name"$'\n'* ]] || missing+=("$name")
    done
  done <"$root/scripts/packages.txt"
  ((${#missing[@]} > 0)) || return 0
  if is_supported_debian; then
    apt_install "${missing[@]}"
  else
    echo "This is not Debian 12 or 13, so nothing is installed for you. The build needs what Debian calls:"
    echo "  ${missing[*]}"
  fi
} >&2

# Compilers that include gRPC take about a gigabyte each.
parallel_jobs() {
  local by_memory
  by_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) + 1 }' /proc/meminfo)
  echo $((by_memory < $(nproc) ? by_memory : $(nproc)))
}

build() {
  cmake --build "$root/build/$1" --parallel "$(parallel_jobs)" "${@:2}"
} >&2
