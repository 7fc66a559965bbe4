# Asks the program for its commands, options and rules, and so never goes stale.

function __tensorlift_words
    set -l words (commandline -opc)
    if test (count $words) = 1
        $words[1] --help | string replace -rf '^  ([a-z][a-z-]*) +- (.*)' '$1\t$2'
    else if string match -q -- '-*' (commandline -ct)
        $words[1] $words[2] --help | string replace -rf '^  (-[a-z-]+).*? - (.*)' '$1\t$2'
    else if contains -- $words[-1] --format --legacy-warnings
        $words[1] $words[2] --help | string replace -rf '^    =(\S+) +- +(.*)' '$1\t$2'
    else if contains -- $words[-1] rules --select --ignore --enable
        $words[1] rules | string replace -r ' +' '\t'
    else if test $words[-1] = completion
        string join \n bash fish zsh
    end 2>/dev/null
end

complete -c tensorlift -a '(__tensorlift_words)'
