#!/bin/bash
# Shows that the image can run what a central needs, and reports the versions of its schemas and of OVN as the
# termination message.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

for program in ovsdb-server ovsdb-tool ovsdb-client ovs-appctl ovn-northd ovn-nbctl ovn-sbctl; do
	"$program" --version
done
ovsdb-tool schema-version /usr/share/openvswitch/local-config.ovsschema
northbound=$(ovsdb-tool schema-version /usr/share/ovn/ovn-nb.ovsschema)
southbound=$(ovsdb-tool schema-version /usr/share/ovn/ovn-sb.ovsschema)
version=$(ovn-northd --version)
read -r _ version _ <<<"$version"
echo "$northbound $southbound $version" | tee /dev/termination-log
