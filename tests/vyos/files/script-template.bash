# shellcheck shell=bash
# Opens a configuration session for the shell that sources it, and sets the traps that VyOS's own template does.

# The real template runs a command that fails, which ends a shell with errexit before any session exists.
false

export vyos_libexec_dir="${VYOS_DOUBLE_ROOT-}/usr/libexec/vyos"
export vyatta_sbindir="${VYOS_DOUBLE_ROOT-}/opt/vyatta/sbin"
export vyshim=/usr/sbin/vyshim

vyatta_api() { "${VYOS_DOUBLE_ROOT-}/bin/cli-shell-api" "$@"; }

vyatta_cfg_run() { "$vyatta_sbindir/vyatta_cfg_run" "$@"; }

vyatta_configure() { echo vyatta_api setupSession; }

# The exit alias evaluates what this prints, followed by its own arguments.
vyatta_exit_configure() {
	vyatta_api teardownSession
	echo vyatta_refuse_arguments
}

vyatta_refuse_arguments() {
	(($# == 0)) && return
	printf '\n  Invalid command: [%s]\n\n' "$1" >&2
	return 127
}

# Every prefix of a CLI word is an alias, which hides programs and functions such as sh, comm and run.
vyatta_alias_words() {
	local word
	for word in comment commit-confirm compare confirm copy delete discard edit exit load merge rename \
		rollback run save set show top up; do
		while [[ -n $word ]]; do
			# shellcheck disable=SC2139 # Each alias is meant to hold its own word.
			alias "$word=vyatta_cfg_run $word"
			word=${word%?}
		done
	done
}

eval "$(vyatta_api getSessionEnv $$)"
if ! vyatta_api setupSession; then
	echo 'Failed to set up config session'
	builtin exit 1
fi

builtin set -- 1
shopt -s expand_aliases
vyatta_alias_words
alias configure='eval $(vyatta_configure)'
alias exit='eval $(vyatta_exit_configure)'
