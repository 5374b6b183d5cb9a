# Completion of classlint @VERSION@ for bash. The functions share `_classlint`'s variables.

# Offers the words that start with $value, after $kept.
_classlint_words() {
  local word
  for word; do
    if [[ $word == "$value"* ]]; then COMPREPLY+=("$kept$word"); fi
  done
}

# Offers the words for the last item of a list.
_classlint_items() {
  local kept=${value%"${value##*,}"} value=${value##*,}
  compopt -o nospace
  _classlint_words "$@"
}

# Calls its arguments with the rules added.
_classlint_with_rules() {
  "$@" @RULES@
}

_classlint_nothing() { :; }
_classlint_files() { compopt -o default; }
_classlint_folders() { compopt -o dirnames; }
# Readline starts a new word after each colon.
_classlint_paths() { _classlint_files; }
_classlint_reports() {
  if [[ $value == *=* ]]; then
    _classlint_files
  else
    compopt -o nospace
    _classlint_words "${@/%/=}"
  fi
}
_classlint_causes() { _classlint_with_rules _classlint_items all "$@"; }
_classlint_selectors() {
  _classlint_causes @PHASES@
}
_classlint_topics() {
  _classlint_with_rules _classlint_words @ERRORS@
}

# Fails unless the option takes a value.
_classlint_value_of() {
  case $command:$1 in
@VALUES@
    *) return 1 ;;
  esac
  return 0
}

_classlint_options() {
  case $command in
@OPTIONS@
  esac
}

_classlint_operands() {
  case $command in
@OPERANDS@
  esac
}

_classlint() {
  local commands words line=${COMP_LINE:0:COMP_POINT} command=check kept='' name
  read -ra commands <<<"@COMMANDS@"
  # COMP_WORDS is also split at `=` and `:`.
  read -ra words <<<"$line"
  if [[ $line == *[^\\][[:space:]] ]]; then words+=(''); fi
  local last=$((${#words[@]} - 1))
  local value=${words[last]}
  for name in "${commands[@]}"; do
    if ((last > 1)) && [[ ${words[1]} == "$name" ]]; then command=$name; fi
  done

  COMPREPLY=()
  if [[ " ${words[*]:0:last} " == *' -- '* ]]; then
    _classlint_operands
  elif _classlint_value_of "${words[last - 1]}"; then
    return
  elif [[ $value == -*=* ]]; then
    value=${value#*=}
    _classlint_value_of "${words[last]%%=*}"
  elif [[ $value == -* ]]; then
    _classlint_options
  else
    if ((last == 1)); then _classlint_words "${commands[@]}"; fi
    # Readline adds no files once a command matches.
    if ((${#COMPREPLY[@]})); then
      compopt -o filenames
      while IFS= read -r name; do COMPREPLY+=("$name"); done < <(compgen -f -- "$value")
    fi
    _classlint_operands
  fi
}

complete -F _classlint classlint
