# What ./quickstart and ./check share. They set $kit to the checkout.
# shellcheck shell=bash

fail() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit 1
}

# Maven uses the JDK in JAVA_HOME, or else the one on the PATH.
require_jdk() {
  local javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac where=${JAVA_HOME:+in JAVA_HOME ($JAVA_HOME)} banner
  local fix="Install JDK 17 or later and point JAVA_HOME at it."
  banner=$("$javac" -version 2>&1) && [[ $banner =~ javac\ (([0-9]+)[0-9._]*) ]] ||
    fail "there is no JDK ${where:-on the PATH}. $fix"
  ((BASH_REMATCH[2] >= 17)) || fail "JDK ${BASH_REMATCH[1]} ${where:-on the PATH} is too old. $fix"
}

require_maven() {
  local banner fix="Install Maven 3.8 or later."
  command -v mvn >/dev/null || fail "there is no mvn on the PATH. $fix"
  banner=$(mvn --batch-mode --version 2>&1) && [[ $banner =~ Apache\ Maven\ (([0-9]+)\.([0-9]+)[0-9.]*) ]] ||
    fail "mvn --version failed: $banner"
  ((BASH_REMATCH[2] * 100 + BASH_REMATCH[3] >= 308)) || fail "Maven ${BASH_REMATCH[1]} is too old. $fix"
}

# step TITLE FOLDER MAVEN-ARGUMENT...: runs Maven with a dot for each goal and every 20 downloads.
step() {
  local title=$1 folder=$2 started=$SECONDS downloads=0 line
  shift 2
  printf '%s ' "$title"
  if ! (cd "$folder" && mvn --batch-mode "$@" 2>&1 </dev/null) | tee "$scratch/log" |
    while IFS= read -r line; do
      case $line in
        *'] --- '*) printf . ;;
        *'] Downloaded from '*) ((++downloads % 20)) || printf . ;;
      esac
    done; then
    printf ' failed\n\n'
    grep -v -E '^\[INFO\] Download(ing|ed) from ' "$scratch/log" | tail -n 60 >&2
    return 1
  fi
  printf ' %s s\n' $((SECONDS - started))
}

# Checks the tools, and sets $version and $scratch.
begin() {
  require_jdk
  require_maven
  # These runs of Maven are too short to repay the optimizing compiler.
  export MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS-}"
  version=$(sed -n 's:.*<udfkit.version>\(.*\)</udfkit.version>.*:\1:p' "$kit/bom/pom.xml")
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# is_installed ARTIFACT: whether the local repository got it after the last change to the kit's sources.
is_installed() {
  local repository receipt
  repository=$(cd "$scratch" && mvn --batch-mode --offline -X validate 2>&1 </dev/null |
    sed -n 's/.*Using local repository at //p' || true)
  receipt=$repository/dev/udfkit/$1/maven-metadata-local.xml
  [[ -f $repository/dev/udfkit/$1/$version/$1-$version.jar && -f $receipt ]] &&
    [[ -z $(cd "$kit" && find pom.xml {sdk/*,testkit,runner,maven-plugin,bom,starter,archetype}/{pom.xml,src/main} \
      -newer "$receipt" -print -quit 2>/dev/null) ]]
}

# install_kit TITLE MODULE: installs the module and all that it needs, unless they are there already.
install_kit() {
  if is_installed "udfkit-$2"; then
    echo "$1 ... up to date"
  else
    echo "The first run downloads Flink and Maven's plugins."
    step "$1" "$kit" install -Dquick -Dmaven.test.skip -pl "$2" -am || fail "the kit could not be installed."
  fi
}
