# shellcheck shell=bash disable=SC2154 # The variables are those of apply.sh.
# Undoes a commit unless its checks pass and it is confirmed in time. VyOS's own commit-confirm would reboot the router.

# A commit can make the wall clock jump, as by fixing NTP.
centiseconds_since_boot() { cut -d ' ' -f 1 /proc/uptime | tr -d . | sed 's/^0*//'; }

# passes KIND SUBJECT VRF SOURCE, where - stands for none
passes() {
	local in_vrf=() vrf=() source=() family=-4
	[ "$3" = - ] || in_vrf=(ip vrf exec "$3") vrf=(vrf "$3")
	[ "$4" = - ] || source=(-I "$4")
	[[ $2 != *:* ]] || family=-6
	case $1 in
	ping) "${in_vrf[@]}" ping -n -c 1 -W 1 "${source[@]}" "$2" ;;
	bgp) timeout 5 vtysh -c "show bgp ${vrf[*]} neighbors $2 json" | grep -q '"bgpState": *"Established"' ;;
	route) ip $family route show "${vrf[@]}" exact "$2" | grep -qv ' linkdown' ;;
	*) false ;;
	esac
}

# Each line of the file is the four words of passes, then the check as it was written.
list_failing_checks() {
	local kind subject vrf source text started=0
	while read -r kind subject vrf source text; do
		{ passes "$kind" "$subject" "$vrf" "$source" </dev/null >/dev/null 2>&1 || echo "check failed: $text"; } &
		((++started % 16)) || wait
	done <"$attempt/checks"
	wait
}

pass_checks_or_end() {
	local within stable_for confirm_within failing now deadline passing_since=
	read -r within stable_for confirm_within <"$attempt/verify"
	deadline=$(($(centiseconds_since_boot) + within * 100))
	: >"$attempt/verifying"
	while :; do
		failing=$(list_failing_checks)
		now=$(centiseconds_since_boot)
		if [ -z "$failing" ]; then
			((now - ${passing_since:=$now} < stable_for * 100)) || break
		elif ((now >= deadline)); then
			echo "$failing" | sort
			restore_and_end "$exit_reverted"
		else
			passing_since=
		fi
		sleep 0.5
	done
	await_or_end verified approval "$confirm_within" "the checks passed, but the operator did not confirm within $confirm_within seconds"
}

await_agent_or_end() {
	local grace
	read -r grace <"$attempt/confirm-within"
	await_or_end unconfirmed decision "$grace" "the agent did not reach its server within $grace seconds of the commit"
}

# await_or_end MARKER LINK SECONDS COMPLAINT
await_or_end() {
	local deadline
	deadline=$(($(centiseconds_since_boot) + $3 * 100))
	: >"$attempt/$1"
	while [ ! -L "$attempt/$2" ] && [ "$(centiseconds_since_boot)" -le $deadline ]; do
		sleep 0.2
	done
	# Only one of this and confirm.sh can make the link.
	ln -s revert "$attempt/$2" 2>/dev/null
	[ "$(readlink "$attempt/$2")" = keep ] && return
	echo "$4"
	restore_and_end "$exit_reverted"
}
