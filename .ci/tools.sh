# Installs the programs that .ci/run needs besides Node. `$tools` is a folder that lasts for one run.

has() {
  command -v "$1" >/dev/null
}

is_node_24() {
  [[ $(node --version) == v24.* ]]
}

# Each argument is both a program and its package.
install_from_debian() {
  local program missing=() as_root=()
  for program in "$@"; do has "$program" || missing+=("$program"); done
  ((${#missing[@]} > 0)) || return 0
  if ! has apt-get; then
    echo "Install these and put them on PATH, then run this again: ${missing[*]}" >&2
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Only the programs themselves are linked onto PATH, so that npm stays the machine's, with its settings.
install_from_conda_forge() {
  local packages=()
  is_node_24 || packages+=(nodejs=24)
  has docker-compose || docker compose version &>/dev/null || packages+=(docker-compose)
  ((${#packages[@]} > 0)) || return 0
  if ! has micromamba; then
    echo "micromamba is not on PATH, so this run goes without: ${packages[*]}" >&2
    return 0
  fi
  micromamba create --yes --quiet --prefix "$tools/conda" --channel conda-forge "${packages[@]}"
  mkdir "$tools/node-24" "$tools/bin"
  if [[ -x $tools/conda/bin/node ]]; then ln -s "$tools/conda/bin/node" "$tools/node-24/"; fi
  if [[ -x $tools/conda/bin/docker-compose ]]; then ln -s "$tools/conda/bin/docker-compose" "$tools/bin/"; fi
  PATH=$tools/bin:$PATH
}
