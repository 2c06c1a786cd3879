package specs

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestInternalAddress(t *testing.T) {
	db := Northbound(&v1alpha1.OVNCentral{})
	for ips, want := range map[string]string{
		"192.0.2.9,192.0.2.10,192.0.2.1": "ssl:192.0.2.9:6641,ssl:192.0.2.10:6641,ssl:192.0.2.1:6641",
		"2001:db8::1":                    "ssl:[2001:db8::1]:6641",
		"192.0.2.1,,192.0.2.3":           "",
		"None":                           "",
	} {
		if got := db.InternalAddress(strings.Split(ips, ",")); got != want {
			t.Errorf("%s: got %q, want %q", ips, got, want)
		}
	}
}

func TestNodeAddress(t *testing.T) {
	for name, c := range map[string]struct{ published, hosts, want string }{
		"first":           {"", "192.0.2.1,192.0.2.1", "ssl:192.0.2.1:30651,ssl:192.0.2.1:30652"},
		"never scheduled": {"", "192.0.2.1,", ""},
		"moved":           {"ssl:192.0.2.1:30651", "192.0.2.7", "ssl:192.0.2.7:30651"},
		"gone, new port":  {"ssl:[2001:db8::1]:31000", "", "ssl:[2001:db8::1]:30651"},
	} {
		db := Southbound(&v1alpha1.OVNCentral{})
		db.Status.DBAddress = c.published
		if got := db.NodeAddress(strings.Split(c.hosts, ",")); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAddressProperties(t *testing.T) {
	ip := rapid.Custom(func(t *rapid.T) string {
		size := rapid.SampledFrom([]int{4, 16}).Draw(t, "size")
		address, _ := netip.AddrFromSlice(rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "bytes"))
		return address.String()
	})
	rapid.Check(t, func(t *rapid.T) {
		ips := rapid.SliceOfN(ip, 1, 5).Draw(t, "ips")
		db := Southbound(&v1alpha1.OVNCentral{})
		*db.Status = v1alpha1.DatabaseStatus{ClusterID: clusterID, InternalDBAddress: db.InternalAddress(ips), DBAddress: db.NodeAddress(ips)}

		if pinned := strings.Split(db.pinnedAddress(), ","); !slices.IsSorted(pinned) || len(pinned) != len(ips)+1 {
			t.Fatalf("the pinned address is %v", pinned)
		}
		for i := range ips {
			if rapid.Bool().Draw(t, "gone") {
				ips[i] = ""
			}
		}
		if got := db.NodeAddress(ips); got != db.Status.DBAddress {
			t.Fatalf("missing pods changed %q to %q", db.Status.DBAddress, got)
		}
	})
}
