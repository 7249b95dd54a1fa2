# Bash completion for runcl. Options and their choices come from `runcl --help`.

_runcl() {
    local word=$2 previous=$3 options choices
    # Bash splits --option=value into three words.
    [ "$word" != = ] || word=
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    # One line for each option, such as "-w --width N".
    options=$("${1/#\~\//$HOME/}" --help 2>/dev/null | sed -nE 's/^ +(-([^ ]| [^ ])*).*/\1/; T; s/,//; s/\[=.*//; p')
    choices=$(awk -v name="$previous" '($1 == name || $2 == name) && $NF ~ /[|]/ { print $NF }' <<<"$options")
    if [ -n "$choices" ]; then
        mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(grep -oE -- '(^| )-[^ ]+' <<<"$options")" -- "$word")
    else
        COMPREPLY=()
    fi
}

# With no match, Bash completes file names.
complete -o default -F _runcl runcl
