#!/bin/bash
# Ready: connected to both databases. A standby is ready too; the operator checks that one replica is active.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

for database in nb sb; do
	# northd answers only between two computations, and those are long on a large network.
	state=$(ovs-appctl --timeout=25 --target=/run/ovn/ovn-northd.ctl "$database-connection-status")
	[[ $state == connected ]] || fail "$database: $state"
done
