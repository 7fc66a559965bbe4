# shellcheck shell=bash
# Asks the program for its commands, options and rules, and so never goes stale.

_tensorlift() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local words
  # Bash makes three words of --format=json.
  if [[ $word == '=' ]]; then
    word=
  elif [[ $before == '=' ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if ((COMP_CWORD == 1)); then
    words="$("$program" --help | sed -n 's/^  \([a-z][a-z-]*\)  *- .*/\1/p') --help --version"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>&1 | sed -n 's/^  \(-[a-z-]*\).*/\1/p')
  elif [[ $before == --format || $before == --legacy-warnings ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>&1 | sed -n 's/^    =\([^ ]*\).*/\1/p')
  elif [[ $before == rules || $before == --select || $before == --ignore || $before == --enable ]]; then
    words=$("$program" rules 2> /dev/null | cut -d ' ' -f 1)
  elif [[ $before == completion ]]; then
    words='bash fish zsh'
  fi
  # shellcheck disable=SC2207 # No word has a space, and zsh has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _tensorlift tensorlift
