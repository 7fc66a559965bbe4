autoload -Uz compinit bashcompinit
(( $+functions[compdef] )) || compinit
bashcompinit
source <(tensorlift completion bash)
