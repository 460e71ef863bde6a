# Completes orrery's commands in fish: orrery completion fish | source
function __orrery_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    $words[1] completion fish -- $words[2..] "$typed" 2>/dev/null
end
complete -c orrery -f -a '(__orrery_complete)'
