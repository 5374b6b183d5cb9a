#compdef classlint
# Completion of classlint @VERSION@ for zsh. The functions share the variables at the end.

_classlint_nothing() { _message value }
_classlint_words() { compadd -- "$@" }
_classlint_folders() { _files -/ }

_classlint_files() {
  compset -P @
  _files
}

_classlint_paths() {
  compset -P '*:'
  _files -r ': /\t\n'
}

_classlint_reports() {
  if compset -P 1 '*='; then _files; else compadd -S = -- "$@"; fi
}

# Offers the rules and the arguments for the last item of a list.
_classlint_causes() {
  local -a items=('all:Every rule' "$@" $rules)
  compset -P '*,'
  _describe rule items -q -S ,
}

_classlint_selectors() {
  _classlint_causes @PHASES@
}

_classlint_topics() {
  local -a topics=($rules @ERRORS@)
  _describe rule topics
}

_classlint_arguments() {
  case $1 in
@ARGUMENTS@
  esac
}

local -a subcommands=(@COMMANDS@)
local -a rules=(@RULES@)
local command=check result=1
if ((CURRENT == 2)); then
  [[ $PREFIX != -* ]] && _describe command subcommands && result=0
elif ((${subcommands[(I)${(b)words[2]}:*]})); then
  command=$words[2]
  shift words
  ((CURRENT--))
fi
_classlint_arguments $command && result=0
return result
