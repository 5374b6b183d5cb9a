# Completion of classlint @VERSION@ for fish.

function _classlint_words
    string join \n -- $argv
end

function _classlint_commands
    _classlint_words @COMMANDS@
end

function _classlint_rules
    _classlint_words @RULES@
end

# Only the first argument can name a command.
function _classlint_is --argument-names command
    set -l first (commandline -opc)[2]
    contains -- "$first" (_classlint_commands | string split -f 1 \t); or set first check
    test $first = $command
end

# The value so far, without its option.
function _classlint_value
    commandline -ct | string replace -r -- '^-[^=]*=' ''
end

# Offers the arguments for the last item of a list.
function _classlint_items
    set -l kept (_classlint_value | string replace -r -- '[^,]*$' '')
    _classlint_words "$kept"$argv
end

function _classlint_nothing
end

function _classlint_folders
    __fish_complete_directories (_classlint_value)
end

function _classlint_files_after --argument-names separator
    set -l kept (_classlint_value | string replace -r -- "[^$separator]*\$" '')
    set -l last (_classlint_value | string replace -r -- ".*$separator" '')
    _classlint_words "$kept"(__fish_complete_path "$last")
end

function _classlint_paths
    _classlint_files_after :
end

function _classlint_reports
    if _classlint_value | string match -q -- '*=*'
        _classlint_files_after =
    else
        _classlint_words $argv=
    end
end

function _classlint_causes
    _classlint_items all\t'Every rule' $argv (_classlint_rules)
end

function _classlint_selectors
    _classlint_causes @PHASES@
end

function _classlint_topics
    _classlint_words (_classlint_rules) @ERRORS@
end

complete -c classlint -n 'test (count (commandline -opc)) = 1' -a '(_classlint_commands)'
@COMPLETIONS@
