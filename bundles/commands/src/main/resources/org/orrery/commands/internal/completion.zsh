#compdef orrery
# Completes orrery's commands in zsh, after compinit: source <(orrery completion zsh)
_orrery() {
    local -a found
    found=(${(f)"$(${~words[1]} completion zsh -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
    compadd -S '' -- ${(M)found:#*/}
    compadd -- ${found:#*/} 
}
compdef _orrery orrery
