# shellcheck shell=bash
# Finds or installs the programs that the tests run. Source it from the repository's root.

tools_dir=$PWD/.tools
apt_updated=false

# Earlier installs from conda-forge come last, so that the system's own programs win.
for bin in "$tools_dir"/*/bin; do
  [[ -d $bin ]] && PATH=$PATH:$bin
done
# Debian puts servers such as nginx here, outside an ordinary user's PATH.
export PATH=$PATH:/usr/sbin

have() {
  command -v "$1" >/dev/null 2>&1
}

docker_answers() {
  have docker && docker info >/dev/null 2>&1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif [[ -t 0 ]]; then
    sudo "$@"
  else
    sudo --non-interactive "$@"
  fi
}

install_with_apt() {
  local package=$1
  [[ $package != - ]] && have apt-get && { ((EUID == 0)) || have sudo; } || return 1
  echo "Installing the package $package with apt-get."
  if [[ $apt_updated == false ]]; then
    as_root apt-get update -qq || return 1
    apt_updated=true
  fi
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package" >/dev/null
}

install_with_micromamba() {
  local package=$1
  [[ $package != - ]] && have micromamba || return 1
  echo "Installing $package from conda-forge into $tools_dir."
  micromamba create --quiet --yes --prefix "$tools_dir/$package" --channel conda-forge "$package" || return 1
  PATH=$PATH:$tools_dir/$package/bin
}

# need PROGRAM APT_PACKAGE CONDA_PACKAGE puts PROGRAM on the PATH, or exits. "-" stands for no such package.
need() {
  have "$1" || install_with_apt "$2" || install_with_micromamba "$3" || true
  if ! have "$1"; then
    echo "The tests need $1, and neither apt-get nor micromamba could install it. Put it on the PATH." >&2
    exit 1
  fi
}

# Debian keeps the server's programs off the PATH, in a folder for each version.
find_postgresql() {
  local bin
  for bin in /usr/lib/postgresql/*/bin; do
    [[ -x $bin/initdb ]] && PATH=$PATH:$bin
  done
  have initdb
}

need_postgresql() {
  find_postgresql || { install_with_apt postgresql && find_postgresql; } || need initdb - postgresql
}

need_firefox() {
  [[ -n ${FIREFOX:-} ]] || have firefox-esr || have firefox || install_with_apt firefox-esr || need firefox - firefox
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || have chromium || have chromium-browser || have google-chrome ||
    need chromium-headless-shell chromium-headless-shell -
}

# npm writes this file last, when it has installed everything.
need_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json && node_modules/.package-lock.json -nt package.json ]] ||
    npm ci --prefer-offline --loglevel=error
}
