//go:build e2e && soak

package e2e

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	// reserve is the room below which a member stops its server.
	reserve = 8 << 20
	// inBulk sets a hundred rows to 100 kB of the number $0, in one transaction.
	inBulk = `ovsdb-client --timeout=60 $OVN_NBCTL_OPTIONS transact "$OVN_NB_DB" "$(printf '["OVN_Northbound", {"op": "update",
		"table": "DHCP_Options", "where": [["cidr", "==", "bulk"]], "row": {"options": ["map", [["bulk", "%0100000d"]]]}}]' "$0")"`
)

// fill leaves that many bytes free on a member's volume.
func fill(t *testing.T, member string, free int) {
	t.Helper()
	inVolume(t, member, fmt.Sprintf(`fallocate -l $(($(stat -f -c '%%a * %%S' .) - %d)) ballast`, free))
}

// missAWrite gives a follower an entry that its disk has no room for, and then others that fit. The first large entry
// leaves it too little room to write its file anew.
func missAWrite(t *testing.T, follower string) {
	t.Helper()
	northd(t, "bash", "-ec", `ovn-nbctl --timeout=60 $(printf -- '-- create dhcp_options cidr=bulk %.0s' {1..100})`)
	northd(t, "bash", "-ec", inBulk, "1")
	await(t, follower+" to store the entry", func(context.Context) error {
		if inVolume(t, follower, `find "$0" -size +9M`) == "" {
			return errors.New("its file is small")
		}
		return nil
	})
	fill(t, follower, reserve+1<<20)
	northd(t, "bash", "-ec", inBulk, "2")
	awaitMember(t, follower, ovnv1alpha1.MemberDiskFull)
	northd(t, "bash", "-ec", `ovn-nbctl --timeout=60 destroy dhcp_options $(ovn-nbctl --bare --columns=_uuid find dhcp_options cidr=bulk)`)
}

func aFollower(t *testing.T) string {
	t.Helper()
	if awaitWell(t).Status.Northbound.Leader == demo.OVN+"-nb-0" {
		return demo.OVN + "-nb-1"
	}
	return demo.OVN + "-nb-0"
}

func TestSoakFullDisks(t *testing.T) {
	scenario(t,
		soak("the leader's disk fills at once, and is cleared", func(t *testing.T) {
			leader := leaders(t)[0]
			expectNewServers(t, func() {
				// The server writes meanwhile, so the last bytes cannot be counted beforehand.
				fill(t, leader, 1<<20)
				inVolume(t, leader, "! cat /dev/zero >>ballast")
				awaitMember(t, leader, ovnv1alpha1.MemberDiskFull)
				awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "VolumeFull")
				inVolume(t, leader, "rm ballast")
			})
		}),
		soak("a follower that missed a write mends its file", func(t *testing.T) {
			follower := aFollower(t)
			expectNewServers(t, func() {
				missAWrite(t, follower)
				inVolume(t, follower, "rm ballast")
				awaitWell(t)
				inCluster(t, site.Target, "delete", "pod", follower)
			})
		}),
		soak("one that is killed before that is repaired", func(t *testing.T) {
			follower := aFollower(t)
			expectNewServers(t, func() {
				missAWrite(t, follower)
				crash(t, "rm ballast", follower)
			}, follower)
			inVolume(t, follower, `rm "$0".aside-*`)
		}),
		soak("the writes fill all disks, and a larger size cures it", func(t *testing.T) {
			members := awaitWell(t).Status.Northbound.Members
			expectNewServers(t, func() {
				for _, member := range members {
					fill(t, member.Name, reserve+4<<10)
				}
				awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "VolumeFull")
				await(t, "the database to stop", func(context.Context) error {
					if status := requestPass[*ovnv1alpha1.OVNCentral](t, demo.OVN).Status.Northbound; status.Leader != "" {
						return fmt.Errorf("its status is %+v", status)
					}
					return nil
				})
				editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
					size := resource.MustParse(spec.Northbound.Storage.Size)
					spec.Northbound.Storage.Size = fmt.Sprintf("%dMi", size.Value()>>20+64)
				})
			})
			for _, member := range members {
				inVolume(t, member.Name, "rm ballast")
			}
		}),
	)
}
