# Completes orrery's commands in bash: source <(orrery completion bash)
_orrery() {
    local words line=${COMP_LINE:0:COMP_POINT}
    # COMP_WORDS is split at = and :, which ids and options hold.
    # shellcheck disable=SC2162 # A backslash is to keep its meaning.
    read -a words <<<"$line"
    [[ $line == *[^\\]' ' ]] && words+=('')
    words=("${words[@]/#\~\//$HOME/}")
    local typed=${words[-1]}
    local kept=${typed%"${typed##*[=:]}"}
    mapfile -t COMPREPLY < <("${words[0]}" completion bash -- "${words[@]:1}" 2>/dev/null)
    COMPREPLY=("${COMPREPLY[@]#"$kept"}")
}
complete -o filenames -F _orrery orrery ./orrery
